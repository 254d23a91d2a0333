import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { type ActionRef, call } from '../kept/tools';
import { useRequest } from '../kept/use-request';
import { showPlan } from './shown-plan';

/** A backup is a new proposal. When there is none, Kept says why. */
export function FindBackup({ after }: { after: ActionRef }) {
  const request = useRequest();
  const [answer, setAnswer] = useState<string>();
  async function find() {
    const { plan_id, speech } = await call('find_recovery_options', after);
    setAnswer(speech);
    if (plan_id) showPlan(plan_id);
  }
  return (
    <>
      <div class="cluster">
        <Button small icon="look" busy={request.busy} onClick={() => request.send(find)}>
          Find a backup
        </Button>
        <span class="small soft" aria-live="polite">
          {answer ?? "You'll see it before anything happens."}
        </span>
      </div>
      <Failure text={request.failure} />
    </>
  );
}
