import './Proposal.css';
import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Choice } from '../components/Fields';
import { Failure, Notice, Tag } from '../components/Notice';
import { can, isDemo } from '../kept/household';
import type { Action, Plan } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { kindOf } from '../kinds';
import { Facts } from '../kinds/facts';
import { moment } from '../text/times';
import { Entries } from './Entries';
import { Remarks } from './Remarks';
import { Seal } from './Seal';
import { TaskTitle } from './TaskTitle';
import { standingOfAction } from './wording';

export type Decision = 'approve' | 'approve-always' | 'decline';

interface Props {
  plan: Plan;
  action: Action;
  decide: (decision: Decision) => Promise<unknown>;
}

/** An action that waits for a decision, with exactly what it will change. */
export function Proposal({ plan, action, decide }: Props) {
  const kind = kindOf(action.action);
  const facts = new Facts(action.preview);
  // A headline and its preview already say all that the summary would.
  const repeats = action.summary === plan.task || kind.headline(facts) !== undefined;
  return (
    <article class="proposal card">
      <div class="padded stack">
        <ActionHeading plan={plan} action={action} />
        {!repeats && <p>{action.summary}</p>}
        {kind.preview(facts)}
        <Entries findings={action.preview} kind={kind} />
        <Remarks findings={action.preview} tone="quiet" />
      </div>
      <Decide action={action} decide={decide} />
    </article>
  );
}

export function ActionHeading({ plan, action }: Omit<Props, 'decide'>) {
  const standing = standingOfAction(action);
  return (
    <header class="proposal-heading">
      <div>
        <p class={`eyebrow tone-${standing.tone}`}>{standing.label}</p>
        <TaskTitle task={kindOf(action.action).headline(new Facts(action.preview)) ?? plan.task} />
        <p class="cluster small soft">
          Asked by {plan.proposed_by}, {moment(plan.proposed_at)}
          {isDemo.value && <Tag tone="caution">Simulated</Tag>}
        </p>
      </div>
      <Seal standing={standing} />
    </header>
  );
}

export function Decide({ action, decide }: Omit<Props, 'plan'>) {
  const [always, setAlways] = useState(false);
  const [tapped, setTapped] = useState<Decision>();
  const request = useRequest();
  const button = (decision: Decision) => ({
    busy: request.busy && tapped === decision,
    unavailable: request.busy,
    onClick: () => {
      setTapped(decision);
      request.send(() => decide(decision));
    },
  });

  if (!can('approve')) {
    return (
      <div class="proposal-decision">
        <Notice tone="caution" icon="clock">
          I've asked a grown-up. Nothing happens until they say yes.
        </Notice>
      </div>
    );
  }
  return (
    <>
      {action.rule && can('admin') && (
        <div class="proposal-rule">
          <Choice
            label="Always allow this"
            hint={action.rule}
            checked={always}
            onChange={setAlways}
          />
        </div>
      )}
      <div class="proposal-decision">
        <Failure text={request.failure} />
        <p class="small soft">
          Nothing changes until you approve.{' '}
          <span class="proposal-lapse">Lapses {moment(action.expires_at)}.</span>
        </p>
        <div class="proposal-buttons">
          <Button {...button('decline')}>Decline</Button>
          <Button look="primary" icon="check" {...button(always ? 'approve-always' : 'approve')}>
            Approve
          </Button>
        </div>
      </div>
    </>
  );
}
