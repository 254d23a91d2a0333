// Addresses are `#/page` or `#/page/item`, so the server has one page and never sees an id.
import { signal } from '@preact/signals';

function parse(hash: string): { page: string; item?: string } {
  const [, page = '', item] = /^#\/([^/]*)(?:\/([^/]+))?/.exec(hash) ?? [];
  return { page, item };
}

export const route = signal(parse(location.hash));

addEventListener('hashchange', () => {
  route.value = parse(location.hash);
});

export const reviewAddress = (planId: string) => `#/review/${planId}`;
export const receiptAddress = (receiptId: string) => `#/receipts/${receiptId}`;

export function go(address: string): void {
  location.hash = address;
}
