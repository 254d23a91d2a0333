import './ReceiptSlip.css';
import { useRef } from 'preact/hooks';
import { Button } from '../components/Button';
import { Copyable } from '../components/Copyable';
import { Disclosure } from '../components/Disclosure';
import { Icon } from '../components/Icon';
import { Lines } from '../components/Lines';
import { Failure, Notice, Tag } from '../components/Notice';
import { Pending } from '../components/Page';
import { role } from '../kept/household';
import { call } from '../kept/tools';
import type { Receipt } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { kindOf } from '../kinds';
import { receiptAddress } from '../shell/router';
import { duration } from '../text/quantities';
import { moment } from '../text/times';
import { capitalised } from '../text/words';
import { Seal } from './Seal';
import { StepView } from './StepView';
import { TaskTitle } from './TaskTitle';
import { useReceipt } from './use-receipt';
import { decisionOf, plannerOf, standingOf } from './wording';
import { Working } from './Working';

interface Props {
  id: string;
  /** The receipt as a tool just returned it, to show until it has been read again. */
  initial?: Receipt;
  /** With every entry and the proof, rather than a link to them. */
  full?: boolean;
}

/** One receipt, live: it builds while the work runs, and changes when it is checked again. */
export function ReceiptSlip({ id, initial, full }: Props) {
  const live = useReceipt(id, initial);
  const slip = useRef<HTMLElement>(null);
  const receipt = live.data.value;
  if (!receipt) return <Pending live={live} />;

  const running = receipt.verdict === 'running';
  const checkable = full && role.value === 'adult';
  const stop = () => call('stop_work', { receipt_id: id }).then(live.reload);

  // On a phone the verdict is screens away from the button that asked for it.
  function showChecked(checked: Receipt) {
    live.set(checked);
    slip.current?.focus({ preventScroll: true });
    slip.current?.scrollIntoView();
  }
  return (
    <article class="slip" ref={slip} tabIndex={-1}>
      <Heading receipt={receipt} />
      <FoundByCheck receipt={receipt} />
      {receipt.tampered && (
        <div class="slip-part">
          <Notice tone="bad" role="alert">
            This receipt no longer matches its signature: it was changed after Kept wrote it. Don't
            rely on anything it says.
          </Notice>
        </div>
      )}
      {running && <Working progress={receipt.progress} stop={stop} />}
      <ol>
        {receipt.steps.map((step) => (
          <StepView key={step.step} receipt={receipt} step={step} full={full} />
        ))}
      </ol>
      <div class="slip-part stack">
        <Signatories receipt={receipt} />
        {checkable && !running && <CheckAgain receipt={receipt} onChecked={showChecked} />}
        {checkable && <Proof receipt={receipt} />}
        {!full && (
          <a class="slip-link" href={receiptAddress(id)}>
            Open the full receipt
            <Icon name="arrow" />
          </a>
        )}
      </div>
    </article>
  );
}

function Heading({ receipt }: { receipt: Receipt }) {
  const standing = standingOf(receipt);
  const ran = receipt.entry === 'run' && receipt.verdict !== 'running';
  const tookAWhile = ran && receipt.duration_ms >= 1000;
  return (
    <header class="slip-heading">
      <div>
        <p class={`eyebrow tone-${standing.tone}`} role="status">
          {standing.label}
        </p>
        <TaskTitle task={receipt.task} />
        <p class="cluster small soft">
          {capitalised(moment(receipt.started_at))}
          {tookAWhile && ` · took ${duration(receipt.duration_ms)}`}
          {receipt.demo && <Tag tone="caution">Simulated</Tag>}
        </p>
      </div>
      <Seal standing={standing} />
    </header>
  );
}

/** The trouble in a later step, which the steps before it would push out of sight. */
function FoundByCheck({ receipt: { entry, steps, verdict } }: { receipt: Receipt }) {
  const troubled = steps.slice(1).filter((step) => step.ok && !step.verified);
  if (entry !== 'check' || verdict === 'running' || troubled.length === 0) return null;
  return (
    <div class="slip-part">
      <Notice tone="caution">
        {troubled.map(({ step, summary }) => (
          <p key={step}>{summary}</p>
        ))}
      </Notice>
    </div>
  );
}

function Signatories({ receipt }: { receipt: Receipt }) {
  const recorded = receipt.recorded_at && capitalised(moment(receipt.recorded_at));
  return (
    <Lines
      lines={[
        ['Asked by', receipt.requested_by],
        ['Planned by', plannerOf(receipt)],
        decisionOf(receipt),
        ['Rule', receipt.approval?.rule],
        ['Checked again', receipt.entry === 'check' ? recorded : undefined],
        ['Checked after a restart', receipt.entry === 'recovery' ? recorded : undefined],
      ]}
    />
  );
}

function CheckAgain({
  receipt,
  onChecked,
}: {
  receipt: Receipt;
  onChecked: (receipt: Receipt) => void;
}) {
  const request = useRequest();
  if (receipt.tampered || !receipt.steps.some((step) => step.ok && kindOf(step.action).recheckable))
    return null;
  const check = () => call('check_receipt', { receipt_id: receipt.receipt_id }).then(onChecked);
  return (
    <>
      <div class="cluster">
        <Button small icon="shield" busy={request.busy} onClick={() => request.send(check)}>
          Check again
        </Button>
        <span class="small soft">Looks afresh, and changes nothing.</span>
      </div>
      <Failure text={request.failure} />
    </>
  );
}

function Proof({ receipt: { proof, receipt_id, demo } }: { receipt: Receipt }) {
  if (!proof) return null;
  return (
    <Disclosure summary="Signature and export">
      <Lines
        code
        lines={[
          ['Place in the chain of receipts', String(proof.seq)],
          ['SHA-256 of this receipt', proof.digest],
          ['Signing key', proof.key_id],
        ]}
      />
      <p class="soft">
        Anyone can check this receipt without Kept, using only <code>openssl</code> and{' '}
        <code>sha256sum</code>. To export it, run this on the computer that runs Kept;{' '}
        <code>docs/receipts.md</code> has the rest.
      </p>
      <Copyable
        what="Export command"
        text={`kept receipts export ${receipt_id} ./receipt${demo ? ' --demo' : ''}`}
      />
    </Disclosure>
  );
}
