import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import type { Summary } from '../../kept/today-types';
import { useRequest } from '../../kept/use-request';
import { RecoverOffer } from '../recover/RecoverOffer';
import { finishSetup, isUnfinished, stepAddress, steps } from './steps';

export function SetupReminder({ summary }: { summary: Summary }) {
  const request = useRequest();
  const left = steps.filter(({ part }) => part && !summary.setup[part]);
  const [next] = left;
  if (!isUnfinished(summary) || !next) return null;
  const names = new Intl.ListFormat('en-GB').format(left.map(({ label }) => label.toLowerCase()));
  return (
    <section class="card padded stack-tight" aria-label="Setting up">
      <p>
        <strong>Still to set up:</strong> {names}.
      </p>
      <div class="cluster">
        <a class="button button-primary button-small" href={stepAddress(next)}>
          Carry on
        </a>
        <Button small look="quiet" busy={request.busy} onClick={() => request.send(finishSetup)}>
          I'm done
        </Button>
      </div>
      <Failure text={request.failure} />
      {/* A Kept that was started with a folder granted never shows the welcome. */}
      {!summary.setup.people && <RecoverOffer />}
    </section>
  );
}
