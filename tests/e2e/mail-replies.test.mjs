// A helper's reply as mail programs really send it, through a real IMAP server.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startDovecot } from '../support/peers/dovecot.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { pickupAtRisk } from '../support/pickup.mjs';

const KEPT = 'Kept <kept@home.example>';
const quoted = ({ text }) => `On Tue, 20 Oct 2026 at 14:50, ${KEPT} wrote:\n${text.replace(/^/gm, '> ')}`;

/** Each is [what, the body, the answer that it leaves, headers]. */
const REPLIES = [
  ['a yes to another day', (mail) => `I'll be there Friday\n\n${quoted(mail)}`, 'none'],
  ['being glad', (mail) => `Can't wait to see him!\n\n${quoted(mail)}`, 'none'],
  ['a no below the quotation', (mail) => `OK\n\n${quoted(mail)}\n\nSorry, I can't today.`, 'no'],
  [
    "a yes in Samsung's one line",
    ({ subject, text }) =>
      `I'll do itSent from my Galaxy\n-------- Original message --------From: ${KEPT} Subject: ${subject} ${text}`,
    'yes',
  ],
  [
    'a no below a footer',
    (mail) => `Yes\n\nSent from my iPhone\n\nActually sorry, I can't, the car is at the garage\n\n${quoted(mail)}`,
    'no',
  ],
  [
    "a yes above Outlook's footer",
    ({ subject, text }) =>
      `I'll do it\n\nGet Outlook for iOS<https://links.example/o0>\n${'_'.repeat(32)}\nFrom: ${KEPT}\nSubject: ${subject}\n\n${text}`,
    'yes',
  ],
  ['a no with a new subject', () => "I can't", 'no', (mail) => ({ Subject: 'Today', 'In-Reply-To': mail.message_id })],
  [
    'a yes above a French header',
    ({ text }) => `No sweat, leaving now\n\nLe mar. 20 oct. 2026 à 14:50, ${KEPT} a écrit :\n\n${text.replace(/^/gm, '> ')}`,
    'yes',
    () => ({ 'Content-Type': 'text/plain; charset=utf-8' }),
  ],
  ['a no from their address with a tag', () => 'No', 'no', (mail) => ({ From: mail.recipients[0].replace('@', '+home@') })],
  ['a yes with the time, above a name and number', () => 'Yes, I can pick him up at 3:30\n\nJordan Achebe\n07700 900123', 'yes'],
];

test("a helper's reply", async (t) => {
  const [smtp, inbox] = await Promise.all([startSmtp(t), startDovecot(t)]);
  const accounts = [smtp.connection(), inbox.connection()];

  /** What becomes of a new question that gets this reply. */
  async function replied(t, bodyOf, headersOf) {
    const { family, addressOf, askJordan, recheck } = await pickupAtRisk(t, { via: 'email', accounts });
    const { receipt_id } = await askJordan();
    const mail = smtp.mailTo(addressOf('Jordan')).at(-1);
    const headers = { From: mail.recipients[0], Subject: `Re: ${mail.subject}`, ...headersOf?.(mail) };
    inbox.deliver(headers, bodyOf(mail));
    await recheck();
    const [ask] = (await family.context()).covers[0].asks;
    const { steps } = await family.call('get_receipt', { receipt_id });
    return { ...ask, summary: steps[0].summary };
  }

  await t.test('from another address is shown to the adults, and not counted', async (t) => {
    const elsewhere = () => ({ From: 'work@elsewhere.example' });
    const { answer, words } = await replied(t, () => "I'll do it", elsewhere);
    assert.deepEqual([answer, words], ['none', "From another address: I'll do it"]);
  });

  await t.test('is in the receipt in their own words', async (t) => {
    const { summary } = await replied(t, () => 'Yes, I can pick him up at 3:30');
    assert.match(summary, /wrote "Yes, I can pick him up at 3:30/);
  });

  for (const [what, bodyOf, answer, headersOf] of REPLIES) {
    await t.test(`is read in ${what}`, async (t) => {
      assert.equal((await replied(t, bodyOf, headersOf)).answer, answer);
    });
  }
});
