import { Empty, Pending, Section } from '../../components/Page';
import { useLive } from '../../kept/live';
import type { TaskResult } from '../../kept/results';
import { call } from '../../kept/tools';
import type { Receipt } from '../../kept/types';
import { latestTime, ReceiptRow } from '../../ledger/ReceiptRow';
import { clock, day } from '../../text/times';
import { capitalised } from '../../text/words';

const SHOWN = 4;

const briefly = (time: string) => (day(time) === 'today' ? clock(time) : capitalised(day(time)));

/** The last few receipts, so work still running is in sight after a reload or another question. */
export function Lately({ answer }: { answer?: TaskResult }) {
  const live = useLive('receipts', () => call('list_receipts', { limit: SHOWN + 1 }));
  const inAnswer = ({ receipt_id, plan_id }: Receipt) =>
    receipt_id === answer?.receipt_id || (plan_id !== undefined && plan_id === answer?.plan_id);
  const receipts = live.data.value?.receipts
    .filter((receipt) => !inAnswer(receipt))
    .slice(0, SHOWN);
  if (!receipts) return <Pending live={live} />;
  if (receipts.length === 0) {
    return answer ? null : (
      <Empty icon="receipt" title="Receipts appear here">
        <p>
          Whatever Kept does, it checks afterwards, and tells you what it could prove and what it
          couldn't.
        </p>
      </Empty>
    );
  }
  return (
    <Section
      title="Lately"
      action={
        <a class="button button-quiet button-small" href="#/receipts">
          See all
        </a>
      }
    >
      <ul class="rows card">
        {receipts.map((receipt) => (
          <ReceiptRow
            key={receipt.receipt_id}
            receipt={receipt}
            when={briefly(latestTime(receipt))}
          />
        ))}
      </ul>
    </Section>
  );
}
