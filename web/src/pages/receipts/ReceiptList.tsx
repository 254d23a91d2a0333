import { Button } from '../../components/Button';
import { Empty, Pending } from '../../components/Page';
import { useLiveFor } from '../../kept/live';
import { call } from '../../kept/tools';
import type { Receipt } from '../../kept/types';
import { latestTime, ReceiptRows } from '../../ledger/ReceiptRow';
import { useReturnToPlace } from '../../shell/use-return-to-place';
import { day } from '../../text/times';
import { type Listing, showListing } from './listing';

const PAGE_SIZE = 20;

/** Always from the newest, as checking a receipt again moves it out of an older page. */
async function readPages({ pages, ...filter }: Listing) {
  const receipts: Receipt[] = [];
  let before: string | undefined;
  do {
    const page = await call('list_receipts', { ...filter, limit: PAGE_SIZE, before });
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

export function ReceiptList({ listing }: { listing: Listing }) {
  const live = useLiveFor('receipts', listing, readPages);
  const list = live.data.value?.answer;
  const shown = live.data.value?.asked;
  useReturnToPlace(list !== undefined);
  if (!list || !shown || live.refusal.value) return <Pending live={live} />;
  if (list.receipts.length === 0 && (shown.search ?? shown.verdict)) {
    return (
      <Empty icon="look" title="No receipt matches">
        <a class="button button-plain" href="#/receipts">
          Show them all
        </a>
      </Empty>
    );
  }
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

  const showOlder = () => showListing({ ...listing, pages: shown.pages + 1 });
  return (
    <>
      {byDay(list.receipts).map(([name, receipts]) => (
        <section key={name} class="stack-tight">
          <h2 class="eyebrow">{name}</h2>
          <ReceiptRows receipts={receipts} />
        </section>
      ))}
      {list.more && (
        <Button busy={listing.pages > shown.pages} onClick={showOlder}>
          Show older receipts
        </Button>
      )}
    </>
  );
}
