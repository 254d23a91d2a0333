import { Section } from '../../components/Page';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { ReceiptRows } from '../../ledger/ReceiptRow';

/** The way back to work that was left running. */
export function UnderWay() {
  const live = useLive('receipts', () => call('list_receipts', { verdict: 'running' }));
  const receipts = live.data.value?.receipts ?? [];
  if (receipts.length === 0) return null;
  return (
    <Section title="Under way">
      <ReceiptRows receipts={receipts} />
    </Section>
  );
}
