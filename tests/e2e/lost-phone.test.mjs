// Signing a phone out is the one step that ends all that it could do.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CookieJar } from '../support/cookie-jar.mjs';
import { proven, statusOf } from '../support/household.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { contactsOf, namesOf } from '../support/people.mjs';
import { eventOn, TUE, Week } from '../support/week.mjs';

test("Tom's phone", needsNtfy, async (t) => {
  const ntfy = await startNtfy(t);

  /** The phone is signed in, and holds a request to approve. */
  async function phoneWithRequest(t) {
    const week = await Week.from(t, TUE, '10:00');
    await week.pairPhones(ntfy);
    await week.setEvents([eventOn(TUE, 'Swimming', '17:00', '18:00')]);
    const nora = await week.browser('Nora');
    const askToTidy = async (folder) => {
      await week.grant(folder, { 'one.pdf': folder });
      const plan = await nora.tap('run_task', { task: `tidy ${folder}` });
      await week.untilPush('Priya', new RegExp(folder));
      return plan;
    };
    const plan = await askToTidy('Attic');
    const link = await week.post('links', { member: 'Tom' });
    const phone = await CookieJar.signedIn(week.server, link.url);
    const { credential_id } = await phone.credential();
    const push = await week.untilPush('Tom', /Attic/);
    return { week, phone, credential_id, plan, push, askToTidy };
  }

  await t.test(
    'once signed out, approves nothing, reads nothing and is told nothing',
    async (t) => {
      const { week, phone, credential_id, plan, push, askToTidy } = await phoneWithRequest(t);
      await week.priya.tap('revoke_credential', { credential_id });
      assert.equal(await phone.wire.pingStatus(), 401);

      await ntfy.tap(push, 'Approve');
      await week.text('Tom', /reply "(yes \w+)"/.exec(push.message)[1]);
      await week.text('Tom', "what's on today");
      // Priya's answer shows that Kept has read the topics since.
      await week.text('Priya', "what's on today");
      await week.untilPush('Priya', /Swimming/);
      await askToTidy('Cellar');
      await week.linger();
      assert.equal(await statusOf(week.owner, plan), 'proposed');
      assert.deepEqual(await week.pushes('Tom'), [push]);
      assert.deepEqual(namesOf(await contactsOf(week.wire)), ['Family', 'Gran', 'Jordan', 'Priya']);
      assert.equal(await week.tom.wire.pingStatus(), 200, 'his other browser stays signed in');
    },
  );

  await t.test('has a code that stays dead when he gets a new topic', async (t) => {
    const { week, credential_id, plan, push } = await phoneWithRequest(t);
    await week.priya.tap('revoke_credential', { credential_id });
    await week.setContacts([{ name: 'Tom', via: 'ntfy', address: week.topicOf('New') }]);
    await week.text('New', /reply "(yes \w+)"/.exec(push.message)[1]);
    await week.text('New', "what's on today");
    await week.untilPush('New', /Swimming/);
    assert.equal(await statusOf(week.owner, plan), 'proposed');
  });

  await t.test('loses its unused links and its visit to the demo', async (t) => {
    const { week, phone, credential_id } = await phoneWithRequest(t);
    const spare = (await phone.post('/api/links', { member: 'Tom' })).json.url;
    await phone.enterDemo();
    await week.priya.tap('revoke_credential', { credential_id });
    assert.equal(await phone.wire.pingStatus(), 401);
    assert.equal((await new CookieJar(week.server).open(spare)).status, 401);
  });

  await t.test('is listed with what signing it out also ends', async (t) => {
    const { week, credential_id } = await phoneWithRequest(t);
    const { credentials } = await week.priya.tap('get_access');
    const listed = (test) => credentials.find(test);
    const { channels } = (await week.wire.get('/api/connections')).json;
    const { title } = channels.find(({ via }) => via === 'ntfy');
    assert.equal(listed((each) => each.credential_id === credential_id).cuts_off, title);
    assert.equal(listed(({ current }) => current).cuts_off, undefined);
    assert.equal(listed(({ member }) => member === 'Nora').cuts_off, undefined);
    assert.equal(listed(({ kind }) => kind === 'token').cuts_off, undefined);
  });

  await t.test('keeps its notifications when another browser of his goes', async (t) => {
    const { week, phone, credential_id, push } = await phoneWithRequest(t);
    await week.priya.tap('revoke_credential', { credential_id, keep_notifications: true });
    assert.equal(await phone.wire.pingStatus(), 401);
    await week.tom.wire.send('POST', '/api/sign-out', {});
    await ntfy.tap(push, 'Approve');
    const receipt = await week.untilReceipts('file_organize', 1);
    proven(receipt);
    assert.match(receipt.approval.by, /^Tom/);
  });
});
