// Telling sign-ins apart, and what happens when one browser meets a second.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CookieJar } from '../support/cookie-jar.mjs';
import { assertHas } from '../support/household.mjs';
import { OAuthClient, PUBLIC_URL } from '../support/oauth.mjs';
import { person } from '../support/people.mjs';
import { assertFamilyWords } from '../support/results.mjs';
import { TUE, Week } from '../support/week.mjs';

const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0';
const SAFARI =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 ' +
  '(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1';
const CHROME =
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 ' +
  '(KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36';

test('browsers', async (t) => {
  const week = await Week.from(t, TUE, '10:00', { args: ['--public-url', PUBLIC_URL] });
  const linkFor = async (member) => (await week.post('links', { member })).url;
  const signIn = async (member, agent) =>
    CookieJar.signedIn(week.server, await linkFor(member), agent);
  const listed = async ({ credential_id }) =>
    (await week.call('get_access')).credentials.find((one) => one.credential_id === credential_id);

  await t.test("another person's link asks first, and stays unused", async () => {
    const browser = await signIn('Priya');
    const link = await linkFor('Milo');
    const { status, json } = await browser.open(link);
    assert.equal(status, 409);
    assertHas(json, { code: 'signed_in_as_another', signed_in_as: 'Priya', link_for: 'Milo' });
    assert.equal((await browser.household()).you.name, 'Priya');

    assert.equal((await browser.open(link, { switch: true })).status, 200);
    const { member_id } = await person(week.owner, 'Milo');
    assertHas((await browser.household()).you, { name: 'Milo', role: 'child', member_id });
    assert.equal((await new CookieJar(week.server).open(link)).status, 401);
  });

  await t.test(
    "one's own link and the demo's ask nothing, and a bad one names nobody",
    async () => {
      const browser = await signIn('Priya');
      assert.equal((await browser.open(await linkFor('Priya'))).status, 200);
      const refused = await browser.open(`${await linkFor('Milo')}x`);
      assert.deepEqual([refused.status, refused.json.link_for], [401, undefined]);
      await browser.enterDemo();
      assert.equal((await browser.household()).demo, true);
    },
  );

  await t.test('each is named for what it is, and can be renamed', async () => {
    const credentials = [];
    for (const agent of [FIREFOX, FIREFOX, SAFARI, CHROME])
      credentials.push(await (await signIn('Tom', agent)).credential());
    assert.deepEqual(
      credentials.map(({ name }) => name),
      ['Firefox on Linux', 'Firefox on Linux 2', 'Safari on iPhone', 'Chrome on Android'],
    );
    const { credential_id } = credentials[1];
    await week.call('rename_credential', { credential_id, name: 'Study laptop' });
    const { member_id } = await person(week.owner, 'Tom');
    assertHas(await listed(credentials[1]), { name: 'Study laptop', member: 'Tom', member_id });
    assert.equal((await listed(credentials[0])).name, 'Firefox on Linux');
  });

  await t.test('each says when it was last used', async () => {
    const [used, idle] = [await signIn('Tom'), await signIn('Tom')];
    const credentials = [await used.credential(), await idle.credential()];
    week.setTime('15:00');
    await used.household();
    assert.equal((await listed(credentials[0])).last_used_at, `${TUE}T14:00:00Z`);
    assert.equal((await listed(credentials[1])).last_used_at, `${TUE}T09:00:00Z`);
  });

  await t.test('one that is signed out while in the demo is out of both', async () => {
    const phone = await signIn('Tom');
    const { credential_id } = await phone.credential();
    await phone.enterDemo();
    await week.call('revoke_credential', { credential_id });
    assert.equal(await phone.wire.pingStatus(), 401);
    assert.deepEqual((await phone.wire.get('/api/session')).json, { signed_in: false });
    const left = await phone.post('/api/leave-demo');
    assert.equal(left.status, 401);
    assertFamilyWords(left.json.words);
    assert.doesNotMatch(left.json.words, /Bearer|token/);
  });

  await t.test('an assistant that was linked in the demo is listed and ended at home', async () => {
    const phone = await signIn('Tom');
    await phone.enterDemo();
    const client = await OAuthClient.registered(phone.wire);
    const assistant = client.bearing((await client.link()).access_token);
    assert.equal((await assistant.tool('get_household')).structuredContent.demo, true);

    const { clients } = (await week.wire.get('/api/oauth/clients')).json;
    const links = clients.flatMap((each) => each.links);
    assert.deepEqual(
      links.map(({ demo }) => demo),
      [true],
    );
    assertHas(await listed(links[0]), { demo: true });
    await week.call('revoke_credential', { credential_id: links[0].credential_id });
    assert.equal(await assistant.pingStatus(), 401);
  });
});
