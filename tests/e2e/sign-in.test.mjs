// The one-use link and the cookie behind the web app.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { propose, serveHousehold, statusOf, tidyDownloads, yesTo } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { secretOf, toolCall, Wire } from '../support/wire.mjs';

const signIn = (server, secret) => new Wire(server).send('POST', '/api/sign-in', { secret });
const isSignedIn = async (wire) => (await wire.get('/api/session')).json.signed_in;

test('a link signs in once, with a cookie that scripts and other sites cannot use', async (t) => {
  const server = await Home.create(t).serve();
  const secret = secretOf(server.signInUrl);
  assert.equal(await new Wire(server).pingStatus({ authorization: `Bearer ${secret}` }), 401);
  assert.equal((await signIn(server, `${secret}x`)).status, 401);

  const replies = await Promise.all([signIn(server, secret), signIn(server, secret)]);
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 401]);
  const [cookie] = replies.find(({ status }) => status === 200).headers['set-cookie'];
  assert.match(cookie, /HttpOnly/i);
  assert.match(cookie, /SameSite=(Strict|Lax)/i);
});

test('the cookie opens /mcp until the browser signs out', async (t) => {
  const home = Home.create(t);
  const server = await home.serve();
  assert.equal(await isSignedIn(new Wire(server)), false);

  const [link] = /http\S+/.exec((await home.run(['link'])).stdout);
  assert.equal(new URL(link).origin, server.url);
  const browser = await Wire.signedIn(server, link);
  assert.equal(await isSignedIn(browser), true);
  assert.equal(await browser.pingStatus(), 200);

  await browser.send('POST', '/api/sign-out', {});
  assert.equal(await isSignedIn(browser), false);
  assert.equal(await browser.pingStatus(), 401);
});

test("another page cannot approve with the browser's cookie", async (t) => {
  const { server, owner } = await serveHousehold(t);
  const browser = await Wire.signedIn(server);
  const plan = await propose(owner, tidyDownloads);
  // Cookies do not tell ports apart, so another local server's page would send it too.
  for (const origin of [
    'https://elsewhere.example',
    `http://127.0.0.1:${server.port + 1}`,
    'null',
  ]) {
    const reply = await browser.post(toolCall('execute_approved_action', yesTo(plan)), { origin });
    assert.equal(reply.status, 403, origin);
  }
  assert.equal(await statusOf(owner, plan), 'proposed');
});

test('review_url carries no authority', async (t) => {
  const { server, owner } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  assert.equal(plan.review_url, `${server.url}/#/review/${plan.plan_id}`);
  assert.equal((await signIn(server, plan.plan_id)).status, 401);
});
