import { Button } from '../components/Button';
import { Disclosure } from '../components/Disclosure';
import { Icon } from '../components/Icon';
import { Lines } from '../components/Lines';
import { Failure, Tag } from '../components/Notice';
import { can } from '../kept/household';
import { type ActionRef, call } from '../kept/tools';
import type { Receipt, Step } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { kindOf } from '../kinds';
import { Facts } from '../kinds/facts';
import { goToResult } from '../shell/router';
import { AsPreviewed } from './AsPreviewed';
import { Entries } from './Entries';
import { Remarks } from './Remarks';
import { standingOfAction } from './wording';

interface Props {
  receipt: Receipt;
  step: Step;
  /** With every entry and the hashes, rather than the summary alone. */
  full?: boolean;
}

export function StepView({ receipt, step, full }: Props) {
  const kind = kindOf(step.action);
  const facts = new Facts(step.evidence);
  const technical = kind.technical(facts).filter(([, value]) => value);
  const standing = standingOfAction(step);
  return (
    <li class="slip-part stack">
      <div class="step-summary">
        <Icon name={kind.icon} />
        <p>{step.summary}</p>
        {receipt.steps.length > 1 && !receipt.tampered && (
          <Tag tone={standing.tone}>{standing.label}</Tag>
        )}
      </div>
      {kind.evidence(facts)}
      {full && kind.previewOnReceipt && step.ok && receipt.plan_id && !receipt.tampered && (
        <AsPreviewed planId={receipt.plan_id} actionId={step.action_id} />
      )}
      <Remarks
        findings={step.evidence}
        tone={step.verified ? 'quiet' : step.ok ? 'caution' : 'bad'}
      />
      {(full || kind.entriesAreTheAnswer) && (
        <Entries
          key={receipt.proof?.seq}
          findings={step.evidence}
          kind={kind}
          caption={receipt.entry === 'check' ? 'As recorded at the time' : undefined}
        />
      )}
      <NotProven step={step} />
      {full && technical.length > 0 && (
        <Disclosure summary="Technical details">
          <Lines code lines={technical} />
        </Disclosure>
      )}
      <FollowUps receipt={receipt} step={step} />
    </li>
  );
}

export function NotProven({ step }: Pick<Props, 'step'>) {
  if (step.not_proven.length === 0) return null;
  return (
    <div class="not-proven small soft">
      <p class="eyebrow">What this does not prove</p>
      <ul>
        {step.not_proven.map((limit) => (
          <li key={limit}>{limit}</li>
        ))}
      </ul>
    </div>
  );
}

export function FollowUps({ receipt: { plan_id, tampered }, step }: Props) {
  if (!plan_id || !step.action_id || tampered) return null;
  if (step.undone) return <p class="small soft">This has since been undone.</p>;
  const action = { plan_id, action_id: step.action_id };
  return (
    <>
      {kindOf(step.action).nextSteps(action, step)}
      <UndoOrFinish target={action} step={step} />
    </>
  );
}

/** Each makes a new plan, which waits for approval unless, like a backup, it needs none. */
function UndoOrFinish({
  target,
  step: { action, can_undo, can_finish },
}: {
  target: ActionRef;
  step: Step;
}) {
  const finishing = useRequest();
  const undoing = useRequest();
  if (!can('propose') || !(can_undo || can_finish)) return null;

  const propose = (tool: 'finish_action' | 'undo_action') => async () => {
    goToResult(await call(tool, target));
  };
  return (
    <>
      <div class="cluster">
        {can_finish && (
          <Button
            small
            look="primary"
            icon="arrow"
            busy={finishing.busy}
            onClick={() => finishing.send(propose('finish_action'))}
          >
            {kindOf(action).finishLabel}
          </Button>
        )}
        {can_undo && (
          <Button
            small
            icon="undo"
            busy={undoing.busy}
            onClick={() => undoing.send(propose('undo_action'))}
          >
            {can_finish ? 'Put back' : 'Undo'}
          </Button>
        )}
        <span class="small soft">
          {can_undo ? kindOf(action).undoHint : kindOf(action).finishHint}
        </span>
      </div>
      <Failure text={finishing.failure ?? undoing.failure} />
    </>
  );
}
