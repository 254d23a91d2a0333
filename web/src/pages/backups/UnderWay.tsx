import { Section } from '../../components/Page';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { latestTime, ReceiptRow } from '../../ledger/ReceiptRow';
import { clock } from '../../text/times';

/** The way back to work that was left running. */
export function UnderWay() {
  const live = useLive('receipts', () => call('list_receipts', { verdict: 'running' }));
  const receipts = live.data.value?.receipts ?? [];
  if (receipts.length === 0) return null;
  return (
    <Section title="Under way">
      <ul class="rows card">
        {receipts.map((receipt) => (
          <ReceiptRow
            key={receipt.receipt_id}
            receipt={receipt}
            when={clock(latestTime(receipt))}
          />
        ))}
      </ul>
    </Section>
  );
}
