// Which receipts are listed. It lives in the address, so that Back and a reload keep it.
import type { Verdict } from '../../kept/types';
import { verdicts } from '../../ledger/wording';
import { route, withQuery } from '../../shell/router';

const MOST_PAGES = 100;

export interface Listing {
  search?: string;
  verdict?: Verdict;
  pages: number;
}

let last: Listing = { pages: 1 };

const addressOf = ({ pages, ...filter }: Listing) =>
  withQuery('#/receipts', { ...filter, pages: pages > 1 ? pages : undefined });

export const verdictNamed = (name: string | null) =>
  (Object.keys(verdicts) as Verdict[]).find((verdict) => verdict === name);

/** Also noted for the link that leads back from a receipt. */
export function currentListing(): Listing {
  const { query } = route.value;
  last = {
    search: query.get('search') || undefined,
    verdict: verdictNamed(query.get('verdict')),
    pages: Math.min(Number(query.get('pages')) || 1, MOST_PAGES),
  };
  return last;
}

/** It takes the place of the last listing in the history, so Back leaves the page in one step. */
export const showListing = (listing: Listing) => location.replace(addressOf(listing));

export const lastListAddress = () => addressOf(last);
