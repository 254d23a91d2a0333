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
import { statuses } from './wording';

export type Decision = 'approve' | 'approve-always' | 'decline';

interface Props {
  plan: Plan;
  action: Action;
  decide: (decision: Decision) => Promise<unknown>;
}

/** An action that waits for a decision, with exactly what it will change. */
export function Proposal({ plan, action, decide }: Props) {
  const kind = kindOf(action.action);
  return (
    <article class="proposal card">
      <div class="padded stack">
        <ActionHeading plan={plan} action={action} />
        {action.summary !== plan.task && <p>{action.summary}</p>}
        {kind.preview(new Facts(action.preview))}
        <Entries findings={action.preview} kind={kind} />
        <Remarks findings={action.preview} tone="quiet" />
      </div>
      {can('approve') ? (
        <Decide action={action} decide={decide} />
      ) : (
        <div class="proposal-decision">
          <Notice tone="caution" icon="clock">
            Waiting for a grown-up to say yes. Nothing happens until then.
          </Notice>
        </div>
      )}
    </article>
  );
}

export function ActionHeading({ plan, action }: Omit<Props, 'decide'>) {
  const standing = statuses[action.status];
  return (
    <header class="proposal-heading">
      <div>
        <p class={`eyebrow tone-${standing.tone}`}>{standing.label}</p>
        <TaskTitle task={plan.task} />
        <p class="cluster small soft">
          Asked by {plan.proposed_by}, {moment(plan.proposed_at)}
          {isDemo.value && <Tag tone="caution">Simulated</Tag>}
        </p>
      </div>
      <Seal standing={standing} />
    </header>
  );
}

function Decide({ action, decide }: Omit<Props, 'plan'>) {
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
        <Button {...button('decline')}>Decline</Button>
        <Button look="primary" icon="check" {...button(always ? 'approve-always' : 'approve')}>
          Approve
        </Button>
      </div>
    </>
  );
}
