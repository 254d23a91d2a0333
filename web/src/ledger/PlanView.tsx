import { useRef, useState } from 'preact/hooks';
import { Failure, Notice } from '../components/Notice';
import { Pending } from '../components/Page';
import { failureText, Refused } from '../kept/failures';
import { useLive } from '../kept/live';
import { call } from '../kept/tools';
import type { Action, Plan } from '../kept/types';
import { kindOf } from '../kinds';
import { BriefAction } from './BriefAction';
import { ActionHeading, type Decision, Proposal } from './Proposal';
import { readPlan } from './read-plan';
import { ReceiptSlip } from './ReceiptSlip';

interface Props {
  id: string;
  initial?: Plan;
  /** For a page that has already said what the plan is for. */
  brief?: boolean;
}

/** Each action of a plan, live: a proposal while it waits, then its receipt, whoever decided it. */
export function PlanView({ id, initial, brief }: Props) {
  const live = useLive('plans', () => readPlan(id), initial);
  const plan = live.data.value;
  if (!plan) return <Pending live={live} />;
  return (
    <div class={brief ? 'briefs' : 'stack'}>
      {plan.actions.map((action) => (
        <ActionView
          key={action.action_id}
          plan={plan}
          action={action}
          brief={brief}
          onChange={live.set}
          reload={live.reload}
        />
      ))}
    </div>
  );
}

interface ActionProps {
  plan: Plan;
  action: Action;
  brief?: boolean;
  onChange: (plan: Plan) => void;
  reload: () => void;
}

function ActionView({ plan, action, brief, onChange, reload }: ActionProps) {
  const element = useRef<HTMLDivElement>(null);
  const [refusal, setRefusal] = useState<string>();
  const [ruleMade, setRuleMade] = useState(false);
  const ref = { plan_id: plan.plan_id, action_id: action.action_id };

  async function decide(decision: Decision) {
    setRefusal(undefined);
    try {
      onChange(await call('execute_approved_action', { ...ref, approved: decision !== 'decline' }));
    } catch (failure) {
      if (!(failure instanceof Refused)) throw failure;
      // Kept here, as the proposal is about to give way to whatever overtook it.
      setRefusal(failure.message);
      reload();
      return;
    }
    element.current?.focus();
    if (decision === 'approve-always') await makeRule();
  }

  async function makeRule() {
    try {
      await call('create_rule', ref);
      setRuleMade(true);
    } catch (failure) {
      setRefusal(`Approved this once, but not as a standing rule. ${failureText(failure)}`);
    }
  }

  return (
    <div class="stack" ref={element} tabIndex={-1}>
      <Failure text={refusal} />
      {ruleMade && (
        <Notice tone="good" role="status">
          <p>
            From now on Kept does this without asking. Change that under{' '}
            <a href="#/access">Access</a>.
          </p>
        </Notice>
      )}
      {brief ? (
        <BriefAction action={action} decide={decide} />
      ) : action.status === 'proposed' ? (
        <Proposal plan={plan} action={action} decide={decide} />
      ) : action.receipt_id && action.status !== 'stale' ? (
        <ReceiptSlip key={action.receipt_id} id={action.receipt_id} />
      ) : (
        <WithoutReceipt plan={plan} action={action} />
      )}
    </div>
  );
}

function WithoutReceipt({ plan, action }: { plan: Plan; action: Action }) {
  return (
    <article class="card padded stack">
      <ActionHeading plan={plan} action={action} />
      <p class="soft">{action.summary}</p>
      {action.status === 'stale' && (
        <Notice tone="quiet">
          {action.note && <p>{action.note}</p>}
          <p>
            Nothing was done. <a href={kindOf(action.action).askAt}>Ask again</a> for a fresh
            preview.
          </p>
        </Notice>
      )}
    </article>
  );
}
