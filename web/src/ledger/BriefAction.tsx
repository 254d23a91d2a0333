import './BriefAction.css';
import { Icon } from '../components/Icon';
import { Name } from '../components/Name';
import { Notice, Tag } from '../components/Notice';
import { Pending } from '../components/Page';
import type { Action } from '../kept/types';
import { kindOf } from '../kinds';
import { Facts } from '../kinds/facts';
import { receiptAddress } from '../shell/router';
import { Decide, type Decision } from './Proposal';
import { Remarks } from './Remarks';
import { FollowUps, NotProven } from './StepView';
import { useReceipt } from './use-receipt';
import { decisionOf, standingOfAction } from './wording';

interface Props {
  action: Action;
  decide: (decision: Decision) => Promise<unknown>;
}

/** One action among several. What was proposed stays in view, and how it went is added below. */
export function BriefAction({ action, decide }: Props) {
  const kind = kindOf(action.action);
  const preview = new Facts(action.preview);
  const headline = kind.headline(preview) ?? action.summary;
  const { tone, label } = standingOfAction(action);
  const lapsed = action.status === 'stale';
  return (
    <article class="brief card" aria-label={headline}>
      <div class="padded stack">
        <header class="brief-heading">
          <Icon name={kind.icon} />
          <h3>
            <Name text={headline} />
          </h3>
          <p role="status">
            <Tag tone={tone}>{label}</Tag>
          </p>
        </header>
        {!lapsed && action.status !== 'declined' && kind.preview(preview)}
        {action.status === 'proposed' && <Remarks findings={action.preview} tone="quiet" />}
        {lapsed && <p class="small soft">{action.note} Nothing was done.</p>}
        {!lapsed && action.receipt_id && (
          <Result key={action.receipt_id} id={action.receipt_id} actionId={action.action_id} />
        )}
      </div>
      {action.status === 'proposed' && <Decide action={action} decide={decide} />}
    </article>
  );
}

function Result({ id, actionId }: { id: string; actionId: string }) {
  const live = useReceipt(id);
  const receipt = live.data.value;
  if (!receipt) return <Pending live={live} />;
  const step = receipt.steps.find(({ action_id }) => action_id === actionId);
  const [decided, by] = decisionOf(receipt);
  return (
    <div class="brief-result stack">
      {receipt.tampered && (
        <Notice tone="bad">This receipt was changed after Kept wrote it. Don't rely on it.</Notice>
      )}
      {step && (
        <>
          <p>{step.summary}</p>
          <FollowUps receipt={receipt} step={step} />
          <NotProven step={step} />
        </>
      )}
      <p class="small soft">
        {by && `${decided} ${by}. `}
        <a href={receiptAddress(id)}>See the receipt</a>
      </p>
    </div>
  );
}
