// A pickup that Priya will miss while Tom is busy, and asking Jordan and Gran to cover it.
import { randomUUID } from 'node:crypto';

import { backupsBy, Family, indexOf, LATE_TRAIN, PICKUP, TOM_BUSY } from './family.mjs';
import { approve, idsOf } from './household.mjs';

/**
 * `accounts` carry the messages, by `via`. Every household has addresses of its own, so that they
 * can share a server. The adults are contacts too. Other options are those of Family.serve.
 */
export async function pickupAtRisk(t, { via, accounts, ...options }) {
  const family = await Family.serve(t, options);
  const mark = randomUUID().slice(0, 8);
  const addressOf = (name) =>
    `${name.toLowerCase()}-${mark}${via === 'email' ? '@family.example' : ''}`;
  for (const account of accounts) await family.connect(account);
  const adults = ['Priya', 'Tom'].map((name) => ({ name, via, address: addressOf(name) }));
  await family.setContacts([...backupsBy(via, addressOf), ...adults]);
  await family.setEvents([PICKUP, TOM_BUSY]);
  await family.context(LATE_TRAIN);
  const plan = await family.call('propose_recovery_plan');
  const ask = indexOf(plan, 'message', { purpose: 'ask', to: 'Jordan' });
  return {
    family,
    plan,
    ask,
    addressOf,
    askJordan: () => approve(family.owner, plan, ask),
    /** Has Kept look for Jordan's answer now, and returns the status of the question. */
    async recheck() {
      const checked = await family.call('verify_action_status', idsOf(plan, ask));
      return checked.actions[ask].status;
    },
    untilCover: (status) => family.untilCover(status),
  };
}

/** Answers a mail that the SMTP peer took, by putting a reply in the IMAP peer's inbox. */
export function replyTo(inbox, mail, text, headers = {}) {
  const quoted = mail.text.replace(/^/gm, '> ');
  const body = `${text}\n\nOn Tue, 20 Oct 2026 at 14:55, Kept wrote:\n${quoted}`;
  inbox.deliver({ From: mail.recipients[0], Subject: `Re: ${mail.subject}`, ...headers }, body);
}
