import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { OutsideLink } from '../components/OutsideLink';
import { can } from '../kept/household';
import { useLive } from '../kept/live';
import { type ActionRef, call } from '../kept/tools';
import type { Step } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { Facts } from '../kinds/facts';
import { readPlan } from '../ledger/read-plan';
import { FindBackup } from './FindBackup';
import { Retry } from './Retry';

/** What a person can do about a message, booking or calendar change that hasn't ended well yet. */
export function NextSteps({ target, step }: { target: ActionRef; step: Step }) {
  if (step.status === 'waiting' && can('approve')) return <HandOff target={target} />;
  if (step.status === 'failed' && can('propose')) return <FindBackup after={target} />;
  // A server's acceptance is all that there is to know of a message, unless it is simulated.
  const readable = step.action !== 'message' || step.evidence.simulated === true;
  return step.status === 'unverified' && readable && step.action !== 'booking' ? (
    <Retry target={target} />
  ) : null;
}

/** Only a person can send the text or make the booking, and only they can say how it went. */
function HandOff({ target }: { target: ActionRef }) {
  const request = useRequest();
  const plan = useLive('plans', () => readPlan(target.plan_id)).data.value;
  const action = plan?.actions.find(({ action_id }) => action_id === target.action_id);
  if (!action) return null;
  const preview = new Facts(action.preview);
  const asking = preview.text('purpose') === 'ask';
  const phone = preview.text('phone');
  const report = (outcome: 'done' | 'not_done') => ({
    small: true,
    unavailable: request.busy,
    onClick: () => request.send(() => call('report_outcome', { ...target, outcome })),
  });
  return (
    <div class="stack-tight">
      <div class="cluster">
        <OutsideLink href={preview.text('link')}>
          {action.action === 'message' ? 'Open the text' : `Open ${preview.text('provider') ?? ''}`}
        </OutsideLink>
        {phone && (
          <OutsideLink
            href={`tel:${phone.replaceAll(/[^+\d]/g, '')}`}
          >{`Call ${phone}`}</OutsideLink>
        )}
      </div>
      <p class="small soft">
        {asking ? `Did ${preview.text('to') ?? ''} answer you directly?` : 'Then say how it went.'}
      </p>
      <div class="cluster">
        <Button icon="check" {...report('done')}>
          {asking ? 'They said yes' : "It's done"}
        </Button>
        <Button {...report('not_done')}>{asking ? "They can't" : "It didn't work"}</Button>
      </div>
      <Failure text={request.failure} />
      {asking && <FindBackup after={target} />}
    </div>
  );
}
