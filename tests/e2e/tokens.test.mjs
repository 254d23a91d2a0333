// Bearer tokens: what they let in, what their scopes allow, and how they end.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { holdsText, readTree } from '../support/files.mjs';
import {
  assertHas,
  assertOutOfScope,
  backUpPhotos,
  DOWNLOADS,
  noTo,
  propose,
  proven,
  serveHousehold,
  statusOf,
  taskOf,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';
import { rpc, secretOf, Wire } from '../support/wire.mjs';

const PIN = '902817364550';

test('without a good token every MCP route answers a bare 401', async (t) => {
  const home = Home.create(t);
  const server = await home.serve();
  const token = await home.token();
  const wire = new Wire(server);
  const wrong = [
    undefined,
    'Bearer',
    `Bearer ${token}x`,
    `Bearer ${token.slice(0, -1)}`,
    `Basic ${token}`,
  ];

  for (const path of ['/mcp', '/mcp/chores', `/mcp?access_token=${token}`]) {
    for (const authorization of wrong) {
      const reply = await wire.send('POST', path, rpc('ping'), { authorization });
      assert.deepEqual([reply.status, reply.json.error], [401, 'unauthorized']);
      assert.equal(reply.headers['www-authenticate'], undefined);
    }
  }
  for (const method of ['GET', 'DELETE'])
    assert.equal((await wire.send(method, '/mcp')).status, 401);
  assert.equal(await wire.pingStatus({ authorization: `bearer ${token}` }), 200);
});

test('scopes decide which tools are listed and run', async (t) => {
  const { home, server, owner, downloads } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);

  const reader = await server.connect({ scopes: 'read' });
  await reader.call('list_receipts');
  await assertOutOfScope(reader, 'run_task', taskOf(backUpPhotos));
  await assertOutOfScope(reader, 'execute_approved_action', yesTo(plan));

  const reporter = await server.connect({ scopes: 'report' });
  await assertOutOfScope(reporter, 'list_receipts');
  await assertOutOfScope(reporter, 'run_task', taskOf(backUpPhotos));

  const proposer = await server.connect({ scopes: 'read,propose' });
  await proposer.refusal('execute_approved_action', yesTo(plan));
  await proposer.refusal('execute_approved_action', noTo(plan));

  const approver = await server.connect({ scopes: 'read,propose,approve' });
  await assertOutOfScope(approver, 'grant_folder', { path: home.folder('Private') });
  await assertOutOfScope(approver, 'set_web_hosts', { hosts: ['127.0.0.1'] });
  await assertOutOfScope(approver, 'get_access');
  await assertOutOfScope(approver, 'browse_folders');

  assert.equal(await statusOf(owner, plan), 'proposed');
  assert.deepEqual(readTree(downloads), DOWNLOADS);
});

test('only an admin can make tokens and links over HTTP', async (t) => {
  const server = await Home.create(t).serve();
  const request = { name: 'Kitchen speaker', scopes: ['read'], cost_cap_cents: 500 };
  const approver = await Wire.to(server, { scopes: 'read,propose,approve' });
  for (const [path, body] of [
    ['/api/tokens', request],
    ['/api/links', {}],
  ]) {
    assert.equal((await new Wire(server).send('POST', path, body)).status, 401);
    assert.equal((await approver.send('POST', path, body)).status, 403);
  }

  const admin = await Wire.to(server);
  const { token, credential_id } = (await admin.send('POST', '/api/tokens', request)).json;
  assert.equal(await Wire.bearing(server, token).pingStatus(), 200);
  const { credentials } = (await admin.tool('get_access')).structuredContent;
  const made = credentials.find((credential) => credential.credential_id === credential_id);
  assertHas(made, { ...request, kind: 'token', has_pin: false });

  for (const bad of [{ scopes: ['root'] }, { scopes: [] }, { name: 7 }, { pin: '12' }]) {
    const reply = await admin.send('POST', '/api/tokens', { ...request, name: 'Another', ...bad });
    assert.equal(reply.status, 400, JSON.stringify(bad));
    assert.ok(reply.json.message);
  }
});

test('a revoked token stops working at once, and its stream closes', async (t) => {
  const { home, server, owner } = await serveHousehold(t);
  const revokers = {
    'by command': async (name) => assert.equal((await home.run(['token', 'revoke', name])).code, 0),
    'by tool': async (name) => {
      const { credentials } = await owner.call('get_access');
      const { credential_id } = credentials.find((credential) => credential.name === name);
      await owner.call('revoke_credential', { credential_id });
    },
  };
  for (const [name, revoke] of Object.entries(revokers)) {
    const session = await (await Wire.to(server, { name })).session();
    const stream = await session.begin('GET', '/mcp').reply;
    await revoke(name);
    assert.equal(await session.pingStatus(), 401);
    await until('the stream to close', () => stream.ended);
  }
  assert.equal((await home.run(['token', 'revoke', 'no such token'])).code, 2);
});

test('no token, PIN or link is stored, listed or logged in the clear', async (t) => {
  const { home, server, owner } = await serveHousehold(t);
  const token = await home.token({ name: 'Speaker', pin: PIN });
  const speaker = await server.connect({ token });
  const args = { ...yesTo(await propose(speaker, tidyDownloads)), pin: PIN };
  await speaker.settled(await speaker.call('execute_approved_action', args));
  const cookie = (await Wire.signedIn(server)).headers.cookie.split('=')[1];

  const listing = (await home.run(['token', 'list'])).stdout;
  assert.match(listing, /Speaker/);
  const seen = [
    listing,
    JSON.stringify(await owner.call('get_access')),
    server.process.stderr,
  ].join();
  for (const secret of [token, PIN, cookie, secretOf(server.signInUrl)]) {
    assert.ok(!seen.includes(secret) && !holdsText(home.data, secret), secret);
  }
});

test('a token with a PIN approves only with it', async (t) => {
  const { server } = await serveHousehold(t);
  const speaker = await server.connect({ scopes: 'read,propose,approve', pin: PIN });
  const plan = await propose(speaker, tidyDownloads);

  assert.match(await speaker.refusal('execute_approved_action', yesTo(plan)), /PIN/);
  await speaker.refusal('execute_approved_action', { ...yesTo(plan), pin: '0000' });
  assert.equal(await statusOf(speaker, plan), 'proposed');
  const approved = await speaker.call('execute_approved_action', { ...yesTo(plan), pin: PIN });
  proven(await speaker.settled(approved));
});

test('guessing locks a PIN, even across a restart', async (t) => {
  const { home, server, downloads } = await serveHousehold(t);
  const token = await home.token({ scopes: 'read,propose,approve', pin: PIN });
  const speaker = await server.connect({ token });
  const plan = await propose(speaker, tidyDownloads);
  for (let guess = 0; guess < 10; guess++) {
    await speaker.refusal('execute_approved_action', { ...yesTo(plan), pin: `000${guess}` });
  }
  await speaker.refusal('execute_approved_action', { ...yesTo(plan), pin: PIN });

  await server.stop();
  const again = await (await home.serve()).connect({ token });
  await again.refusal('execute_approved_action', { ...yesTo(plan), pin: PIN });
  assert.deepEqual(readTree(downloads), DOWNLOADS);
});
