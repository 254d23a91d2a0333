// Approving from a phone: a secret for one adult and one action, good once and not for long.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertVerdict, proven, statusOf } from '../support/household.mjs';
import { startDovecot } from '../support/peers/dovecot.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { replyTo } from '../support/pickup.mjs';
import { until } from '../support/until.mjs';
import { TUE, WED, Week } from '../support/week.mjs';

/** Has Nora ask for a new folder to be tidied, and returns her plan. */
async function noraAsks(week, folder) {
  await week.grant(folder, { 'one.pdf': folder });
  week.nora ??= await week.browser('Nora');
  return week.nora.tap('run_task', { task: `tidy ${folder}` });
}

const codeIn = ({ message }) => /reply "yes (\w+)"/.exec(message)[1];

test('by ntfy', needsNtfy, async (t) => {
  const week = await Week.from(t, TUE, '10:00');
  const ntfy = await startNtfy(t);
  await week.pairPhones(ntfy);
  await week.call('set_preferences', { daily_pushes: 20 });

  /** Does something from a phone, and returns what Kept answers there. */
  async function answerTo(name, act) {
    const { length } = await week.pushes(name);
    await act();
    return week.untilPush(name, /./, length);
  }

  async function asked(folder) {
    const plan = await noraAsks(week, folder);
    const pushes = ['Priya', 'Tom'].map((name) => week.untilPush(name, new RegExp(folder)));
    return [plan, ...(await Promise.all(pushes))];
  }

  await t.test("only the adult's own code counts, and only once", async () => {
    const [plan, toPriya, toTom] = await asked('Attic');
    for (const words of ['yes', 'yes 000000', `yes ${codeIn(toPriya)}`]) {
      await answerTo('Tom', () => week.text('Tom', words));
      assert.equal(await statusOf(week.owner, plan), 'proposed', words);
    }
    await week.text('Jordan', `yes ${codeIn(toTom)}`);
    await week.linger();
    assert.equal(await statusOf(week.owner, plan), 'proposed');

    assert.equal((await answerTo('Tom', () => ntfy.tap(toTom, 'Approve'))).title, 'Approved');
    const receipt = await week.untilReceipts('file_organize', 1);
    proven(receipt);
    assert.deepEqual([receipt.approval.route, /Tom/.test(receipt.approval.by)], ['phone', true]);
    assert.match((await answerTo('Tom', () => ntfy.tap(toTom, 'Approve'))).title, /Nothing/);
    assert.match((await answerTo('Priya', () => ntfy.tap(toPriya, 'Decline'))).message, /Tom/);
    assert.equal((await week.receipts('file_organize')).length, 1);
  });

  await t.test('Decline declines', async () => {
    const [, toPriya] = await asked('Cellar');
    await answerTo('Priya', () => ntfy.tap(toPriya, 'Decline'));
    assertVerdict(await week.untilReceipts('file_organize', 2), 'declined');
  });

  await t.test('a code expires with its plan, and a restart replays no tap', async () => {
    const [plan, toPriya] = await asked('Garage');
    week.goTo(WED, '10:01');
    await answerTo('Priya', () => ntfy.tap(toPriya, 'Approve'));
    assert.equal(await statusOf(week.owner, plan), 'stale');
    const before = await week.pushes('Priya');
    await week.server.stop();
    await week.start();
    await week.linger();
    assert.deepEqual(await week.pushes('Priya'), before);
  });

  await t.test('a topic that others read is sent no secret', async () => {
    const address = week.topicOf('Family');
    await week.setContacts([
      { name: 'Tom', via: 'ntfy', address },
      { name: 'Family', via: 'ntfy', address, everyone: true },
    ]);
    week.nora = undefined; // her browser was at the server's old port
    await noraAsks(week, 'Shed');
    const push = await week.untilPush('Family', /Shed/);
    assert.equal(push.actions, undefined);
    assert.doesNotMatch(push.message, /reply "yes/);
  });
});

test('by mail', async (t) => {
  const [week, smtp, inbox] = await Promise.all([
    Week.from(t, TUE, '10:00'),
    startSmtp(t),
    startDovecot(t),
  ]);
  const address = 'priya@family.example';
  for (const peer of [smtp, inbox]) await week.connect(peer.connection());
  await week.setContacts([{ name: 'Priya', via: 'email', address }]);
  const plan = await noraAsks(week, 'Attic');
  const question = await until('the question', () => smtp.mailTo(address)[0]);

  replyTo(inbox, question, 'Yes', { From: 'nora@family.example' });
  replyTo(inbox, question, 'Yes, I am away.', { 'Auto-Submitted': 'auto-replied' });
  await week.linger();
  assert.equal(await statusOf(week.owner, plan), 'proposed');

  replyTo(inbox, question, 'Yes');
  const receipt = await week.untilReceipts('file_organize', 1);
  proven(receipt);
  assert.equal(receipt.approval.route, 'phone');
  await until('the outcome', () => smtp.mailTo(address)[1]);
  await week.linger();
  assert.equal(smtp.mailTo(address).length, 2);
});
