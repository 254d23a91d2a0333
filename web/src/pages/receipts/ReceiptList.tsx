import { useRef } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Empty, Pending } from '../../components/Page';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import type { Receipt } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { latestTime, ReceiptRow } from '../../ledger/ReceiptRow';
import { clock, day } from '../../text/times';

const PAGE_SIZE = 20;

/** Always from the newest, as checking a receipt again moves it out of an older page. */
async function readPages(pages: number): Promise<{ receipts: Receipt[]; more: boolean }> {
  const receipts: Receipt[] = [];
  let before: string | undefined;
  do {
    const page = await call('list_receipts', { limit: PAGE_SIZE, before });
    receipts.push(...page.receipts);
    before = page.next_before;
  } while (before !== undefined && --pages > 0);
  return { receipts, more: before !== undefined };
}

function byDay(receipts: Receipt[]): [string, Receipt[]][] {
  const days = new Map<string, Receipt[]>();
  for (const receipt of receipts) {
    const name = day(latestTime(receipt));
    days.set(name, [...(days.get(name) ?? []), receipt]);
  }
  return [...days];
}

export function ReceiptList() {
  const pages = useRef(1);
  const live = useLive('receipts', () => readPages(pages.current));
  const request = useRequest();
  const list = live.data.value;
  if (!list) return <Pending live={live} />;
  if (list.receipts.length === 0) {
    return (
      <Empty icon="receipt" title="No receipts yet">
        <p>Every job ends in a signed receipt, even one that fails or is declined.</p>
        <a class="button button-plain" href="#/ask">
          Ask for something
        </a>
      </Empty>
    );
  }

  async function showOlder() {
    live.set(await readPages(pages.current + 1));
    pages.current++;
  }
  return (
    <>
      {byDay(list.receipts).map(([name, receipts]) => (
        <section key={name} class="stack-tight">
          <h2 class="eyebrow">{name}</h2>
          <ul class="rows card">
            {receipts.map((receipt) => (
              <ReceiptRow
                key={receipt.receipt_id}
                receipt={receipt}
                when={clock(latestTime(receipt))}
              />
            ))}
          </ul>
        </section>
      ))}
      <Failure text={request.failure} />
      {list.more && (
        <Button busy={request.busy} onClick={() => request.send(showOlder)}>
          Show older receipts
        </Button>
      )}
    </>
  );
}
