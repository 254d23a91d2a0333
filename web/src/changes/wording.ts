import type { Action } from '../kept/types';
import { Facts } from '../kinds/facts';
import { count } from '../text/quantities';
import { hasFailed } from './changes';

const UNDER_WAY = ['approved', 'executing', 'executed'];

/** The link that opens a text which a person has to send from their own phone. */
export const textLinkOf = ({ action, preview }: Action) =>
  action === 'message' ? new Facts(preview).text('link') : undefined;

function messageWords(action: Action): string {
  const facts = new Facts(action.preview);
  const to = facts.text('to') ?? '';
  if (hasFailed(action)) return `Not sent to ${to}. ${action.note ?? ''}`;
  if (UNDER_WAY.includes(action.status)) return `Sending to ${to}…`;
  if (textLinkOf(action)) return `The text to ${to} goes from your own phone.`;
  return facts.text('purpose') === 'ask' ? `Asked ${to}.` : `Sent to ${to}.`;
}

/** How a decided action went, in a sentence. */
export function outcomeWords(action: Action): string {
  if (action.action === 'message') return messageWords(action);
  if (hasFailed(action)) return `That didn't work. ${action.note ?? 'Its receipt says why.'}`;
  if (UNDER_WAY.includes(action.status)) return 'Saving…';
  const { length } = new Facts(action.preview).texts('changes');
  if (length > 1) return `Done: ${count(length, 'change')} to the week.`;
  return `${action.status === 'unverified' ? 'Done, not proven' : 'Done'}: ${action.summary}`;
}
