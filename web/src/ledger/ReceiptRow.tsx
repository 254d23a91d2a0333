import './ReceiptRow.css';
import { Icon } from '../components/Icon';
import type { Receipt } from '../kept/types';
import { receiptAddress } from '../shell/router';
import { clock } from '../text/times';
import { capitalised } from '../text/words';
import { Seal } from './Seal';
import { standingOf } from './wording';

/** When a receipt last changed, which is the order of every list of them. */
export const latestTime = (receipt: Receipt) => receipt.recorded_at ?? receipt.started_at;

export function ReceiptRow({ receipt, when }: { receipt: Receipt; when: string }) {
  const standing = standingOf(receipt);
  const hasOutcome =
    !receipt.tampered &&
    receipt.verdict !== 'running' &&
    !receipt.steps.some(({ undone }) => undone);

  return (
    <li>
      <a class={`receipt-row tone-${standing.tone}`} href={receiptAddress(receipt.receipt_id)}>
        <Seal standing={standing} />
        <strong class="two-lines">{capitalised(receipt.task)}</strong>
        <span class="receipt-row-outcome two-lines small soft">
          <span class="receipt-row-verdict">{standing.label}</span>
          {receipt.demo && ' · Simulated'}
          {hasOutcome && ` · ${receipt.speech}`}
        </span>
        <span class="receipt-row-when small soft">
          {when}
          <Icon name="forward" />
        </span>
      </a>
    </li>
  );
}

/** Receipts of one day, each with its time. */
export function ReceiptRows({ receipts }: { receipts: Receipt[] }) {
  return (
    <ul class="rows card">
      {receipts.map((receipt) => (
        <ReceiptRow key={receipt.receipt_id} receipt={receipt} when={clock(latestTime(receipt))} />
      ))}
    </ul>
  );
}
