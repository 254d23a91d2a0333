// Asking a contact through real mail and ntfy servers, and what counts as their answer.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EAGER } from '../support/family.mjs';
import { assertHas, assertVerdict, idsOf, noTo } from '../support/household.mjs';
import { startDovecot } from '../support/peers/dovecot.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { pickupAtRisk, replyTo } from '../support/pickup.mjs';
import { until } from '../support/until.mjs';
import { Wire } from '../support/wire.mjs';

const PUBLIC_URL = 'https://kept.example';

test('by mail', async (t) => {
  const [smtp, inbox] = await Promise.all([startSmtp(t), startDovecot(t)]);
  const accounts = [smtp.connection(), inbox.connection()];
  async function byMail(t, options) {
    const pickup = await pickupAtRisk(t, { via: 'email', accounts, ...options });
    return { ...pickup, sent: () => smtp.mailTo(pickup.addressOf('Jordan')) };
  }

  await t.test('a question', async (t) => {
    const { family, plan, ask, addressOf, askJordan, recheck, untilCover, sent } = await byMail(t);

    await t.test('waits for approval, and then goes out as it was shown', async () => {
      const { preview } = plan.actions[ask];
      assertHas(preview, { via: 'email', address: addressOf('Jordan') });
      assert.deepEqual(sent(), []);

      const receipt = await askJordan();
      assert.equal(sent().length, 1);
      assert.ok(
        sent()[0].text.startsWith(preview.text) && sent()[0].subject.startsWith(preview.subject),
      );
      assert.doesNotMatch(sent()[0].text, /https?:/, 'a home-only address is no use to Jordan');
      assertVerdict(receipt, 'done-unverified');
      assert.match(receipt.steps[0].evidence.accepted_by, /\w/);
      assert.match(receipt.steps[0].not_proven.join(), /handover|handed over|collected/);
      assert.match((await untilCover('asked')).summary, /no answer.*not covered/i);
    });

    for (const [what, text, headers] of [
      ['an auto-reply', 'Yes, I am away.', { 'Auto-Submitted': 'auto-replied' }],
      ['a bounce', 'OK', { 'Return-Path': '<>' }],
      ["someone else's yes", 'Yes', { From: 'stranger@family.example' }],
      ['a yes to another mail', 'Yes', { Subject: 'Re: Sunday lunch' }],
      ['a reply that only quotes the question', ''],
      ['a maybe', 'Maybe, if I get out on time'],
      ['a yes with a catch', 'Yes but only after five'],
    ]) {
      await t.test(`is not answered by ${what}`, async () => {
        replyTo(inbox, sent()[0], text, headers);
        assert.equal(await recheck(), 'waiting');
      });
    }

    await t.test('is answered by a yes, which does not mean collected', async () => {
      replyTo(inbox, sent()[0], "No problem, I'll do it!");
      await until('the yes', async () => (await recheck()) === 'verified');
      const { asks, event_id } = await untilCover('covered');
      assertHas(asks[0], { contact: 'Jordan', answer: 'yes' });

      await family.call('report_outcome', { outcome: 'collected', event_id });
      await untilCover('collected');
      assert.equal(sent().length, 1);
    });
  });

  await t.test('a no in HTML is heard in the background', async (t) => {
    const { family, plan, ask, askJordan, sent } = await byMail(t, { args: EAGER });
    await askJordan();
    const html = `<div>Sorry, I can&#39;t</div><blockquote>${sent()[0].text}</blockquote>`;
    replyTo(inbox, sent()[0], html, { 'Content-Type': 'text/html; charset=utf-8' });
    await family.untilStatus('failed', plan, ask);
  });

  await t.test('with no inbox and no link, Kept says that it cannot hear a reply', async (t) => {
    const { askJordan } = await byMail(t, { accounts: [smtp.connection()] });
    assert.match((await askJordan()).speech, /can't hear/);
  });

  await t.test('a decline sends nothing', async (t) => {
    const { family, plan, ask, sent } = await byMail(t);
    const receipt = await family.owner.settled(
      await family.call('execute_approved_action', noTo(plan, ask)),
    );
    assertVerdict(receipt, 'declined');
    assert.equal(receipt.steps[0].evidence.unchanged, true);
    assert.deepEqual(sent(), []);
  });

  await t.test('an undo offers a correction, which waits too', async (t) => {
    const { family, plan, ask, askJordan, sent } = await byMail(t);
    await askJordan();
    const { actions } = await family.call('undo_action', idsOf(plan, ask));
    assertHas(actions[0], { action: 'message', status: 'proposed' });
    assert.equal(actions[0].preview.to, 'Jordan');
    assert.equal(sent().length, 1);
  });

  await t.test('an answer link', async (t) => {
    const options = { accounts: [smtp.connection()], args: ['--public-url', PUBLIC_URL] };
    const { family, plan, ask, askJordan, recheck, untilCover, sent } = await byMail(t, options);
    const receipt = await askJordan();
    const [, path, secret] = new RegExp(`${PUBLIC_URL}(/answer/(\\S+))`).exec(sent()[0].text);
    const jordan = new Wire(family.server, { accept: 'text/html' });
    const form = { 'content-type': 'application/x-www-form-urlencoded' };
    const press = (answer, at = path) => jordan.send('POST', at, `answer=${answer}`, form);

    await t.test('is not answered by a preview, or by a guess', async () => {
      const page = await jordan.get(path);
      assert.equal(page.status, 200);
      assert.match(page.text, /<form[^]*do it[^]*I can/);
      await jordan.send('HEAD', path);
      await jordan.get(`${path}?answer=yes`);
      assert.match((await press('perhaps')).text, /<form/);
      assert.equal((await press('yes', `/answer/${'0'.repeat(secret.length)}`)).status, 404);
      assert.equal(await recheck(), 'waiting');
    });

    await t.test('counts, and lets Jordan change his mind', async () => {
      assert.ok((await press('yes')).status < 400);
      await family.untilStatus('verified', plan, ask);
      await untilCover('covered');
      assert.match((await jordan.get(path)).text, /answer again[^]*<form/);
      await press('no');
      await untilCover('uncovered');
      await press('yes');
      await untilCover('covered');
    });

    await t.test('is known to its recipient alone', async () => {
      const shown = [receipt, await family.call('get_call_log'), family.server.process.stderr];
      assert.ok(!JSON.stringify(shown).includes(secret));
    });
  });
});

test('by ntfy', needsNtfy, async (t) => {
  const ntfy = await startNtfy(t);
  for (const [button, status] of Object.entries({
    "I'll do it": 'verified',
    "I can't": 'failed',
  })) {
    await t.test(`"${button}" comes back through the reply topic`, async (t) => {
      const options = { via: 'ntfy', accounts: [ntfy.connection()], args: EAGER };
      const { family, plan, ask, addressOf, askJordan, recheck } = await pickupAtRisk(t, options);
      const receipt = await askJordan();
      assertVerdict(receipt, 'done-unverified');
      assert.ok(
        !JSON.stringify([plan, receipt]).includes(addressOf('Jordan')),
        'a topic is a secret',
      );
      const [message, ...others] = await ntfy.messagesOn(addressOf('Jordan'));
      assert.deepEqual([message.message, others], [plan.actions[ask].preview.text, []]);

      await ntfy.tap({ actions: [{ ...message.actions[0], body: 'yes' }] }, "I'll do it");
      assert.equal(await recheck(), 'waiting', 'an answer must carry its code');

      await ntfy.tap(message, button);
      await family.untilStatus(status, plan, ask);
    });
  }
});
