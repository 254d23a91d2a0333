import { useEffect, useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { TextField } from '../components/Fields';
import { Notice, Tag } from '../components/Notice';
import { groundsOf } from '../kept/failures';
import type { Action, Plan } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { standingOfAction } from '../ledger/wording';
import { count } from '../text/quantities';
import { Frame } from './Frame';
import { callTool, openLink } from './host';

const UNDER_WAY = ['approved', 'executing', 'executed'];
const READ_EVERY_MS = 1000;
/** Approve appears where Choose was, and the second half of a double tap must not press it. */
const SETTLE_MS = 600;

interface Props {
  plans: Plan[];
  lead?: string;
  simulated?: boolean;
  back?: () => void;
}

export function PlanCard({ plans: given, lead, simulated, back }: Props) {
  const [plans, setPlans] = useState(given);
  const update = (plan: Plan) =>
    setPlans((all) => all.map((old) => (old.plan_id === plan.plan_id ? plan : old)));
  const working = plans.find(({ actions }) =>
    actions.some((one) => UNDER_WAY.includes(one.status)),
  );
  useEffect(() => {
    if (!working) return;
    const read = () =>
      callTool('list_plans', { plan_id: working.plan_id }).then(
        (found) => found.plans.forEach(update),
        console.error,
      );
    const timer = setTimeout(read, READ_EVERY_MS);
    return () => clearTimeout(timer);
  }, [working]);

  const actions = plans.flatMap((plan) => plan.actions.map((action) => ({ plan, action })));
  const waiting = actions.filter(({ action }) => action.status === 'proposed').length;
  return (
    <Frame
      eyebrow={waiting > 0 ? `${count(waiting, 'thing')} to approve` : 'Decided'}
      tone={waiting > 0 ? 'caution' : 'quiet'}
      title={plans.length === 1 && plans[0] ? plans[0].task : 'Waiting for a decision'}
      unreal={simulated && 'Simulated'}
      aside={
        back && (
          <Button small look="quiet" icon="back" onClick={back}>
            Options
          </Button>
        )
      }
    >
      {lead && <p>{lead}</p>}
      <ul class="card items">
        {actions.map(({ plan, action }) => (
          <Decision key={action.action_id} plan={plan} action={action} update={update} />
        ))}
      </ul>
      {waiting > 0 && <p class="small soft">Nothing changes until you approve.</p>}
    </Frame>
  );
}

interface DecisionProps {
  plan: Plan;
  action: Action;
  update: (plan: Plan) => void;
}

function Decision({ plan, action, update }: DecisionProps) {
  const request = useRequest();
  const [pin, setPin] = useState<string>();
  const [settling, setSettling] = useState(true);
  useEffect(() => {
    const timer = setTimeout(setSettling, SETTLE_MS, false);
    return () => clearTimeout(timer);
  }, []);

  const { plan_id, review_url: reviewUrl } = plan;
  const { action_id, status, summary } = action;
  const decide = (approved: boolean) =>
    request.send(async () => {
      const args = { plan_id, action_id, approved, ...(pin && { pin }) };
      if (pin) setPin('');
      try {
        update(await callTool('execute_approved_action', args));
      } catch (failure) {
        if (groundsOf(failure).place === 'pin') setPin('');
        throw failure;
      }
    });

  const standing = standingOfAction(action);
  const open = status === 'proposed';
  const unavailable = request.busy || settling;
  return (
    <li aria-label={summary}>
      <div>
        <p>{summary}</p>
        {action.note && <p class="small soft">{action.note}</p>}
      </div>
      {open && request.failure && (
        <Notice tone="caution" role="alert">
          <p class="cluster">
            {request.failure}
            {pin === undefined && reviewUrl && (
              <Button small onClick={() => request.send(() => openLink(reviewUrl))}>
                Open in Kept
              </Button>
            )}
          </p>
        </Notice>
      )}
      {open && pin !== undefined && (
        <TextField
          label="An adult's PIN"
          type="password"
          inputMode="numeric"
          value={pin}
          onChange={setPin}
        />
      )}
      {open && (
        <p class="cluster">
          <Button unavailable={unavailable} onClick={() => decide(false)}>
            Decline
          </Button>
          <Button look="primary" unavailable={unavailable} onClick={() => decide(true)}>
            Approve
          </Button>
        </p>
      )}
      {!open && (
        <p role="status">
          <Tag tone={standing.tone}>{standing.label}</Tag>
        </p>
      )}
    </li>
  );
}
