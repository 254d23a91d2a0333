import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';
import { initialize, Wire } from '../support/wire.mjs';

const SESSIONS_A_CREDENTIAL = 256;

const openStream = (session) =>
  session.begin('GET', '/mcp', undefined, { accept: 'text/event-stream' }).reply;

async function openSessions(wire, count) {
  const sessions = [];
  while (sessions.length < count) sessions.push(await wire.session());
  return sessions;
}

test('a session', async (t) => {
  const server = await Home.create(t).serve();
  const wire = await Wire.to(server);

  await t.test('has a long, printable id of its own', async () => {
    const newId = async () => (await wire.post(initialize())).headers['mcp-session-id'];
    const id = await newId();
    assert.match(id, /^[\x21-\x7e]{22,}$/);
    assert.notEqual(await newId(), id);
  });

  await t.test('ends on DELETE, which closes its stream', async () => {
    const session = await wire.session();
    const stream = await openStream(session);
    assert.ok(stream.isStream);
    assert.ok([200, 204].includes((await session.send('DELETE', '/mcp')).status));
    await until('the stream to close', () => stream.ended);
    assert.equal(await session.pingStatus(), 404);
    assert.equal((await session.send('DELETE', '/mcp')).status, 404);
  });

  await t.test('gets 404 if it never existed', async () => {
    const stranger = wire.with({ 'mcp-session-id': 'made-up' });
    assert.equal(await stranger.pingStatus(), 404);
    assert.equal((await openStream(stranger)).status, 404);
  });

  await t.test('belongs to the credential that opened it, and is no credential', async () => {
    const session = await wire.session();
    const other = session.with((await Wire.to(server)).headers);
    assert.equal(await other.pingStatus(), 404);
    assert.equal((await other.send('DELETE', '/mcp')).status, 404);
    assert.equal(await session.pingStatus({ authorization: undefined }), 401);
    assert.equal(await session.pingStatus(), 200);
  });

  await t.test('holding a stream open keeps nobody waiting', async () => {
    const streams = await Promise.all((await openSessions(wire, 40)).map(openStream));
    assert.equal(await wire.pingStatus(), 200);
    assert.ok(streams.every(({ isStream, ended }) => isStream && !ended));
  });
});

test('an idle session expires, while one in use stays', async (t) => {
  const wire = await Wire.to(await Home.create(t).serve({ args: ['--session-idle', '2'] }));
  const busy = await wire.session();
  // Asking about a session renews it, so each idle one is asked about once.
  const idle = await openSessions(wire, 60);
  const oneExpired = async () => {
    assert.equal(await busy.pingStatus(), 200);
    return (await idle.pop().pingStatus()) === 404;
  };
  await until('a session to expire', oneExpired, { everyMs: 200 });
  assert.equal(await busy.pingStatus(), 200);
});

test("a flood of sessions forgets the flooder's oldest, and nobody else's", async (t) => {
  const server = await Home.create(t).serve();
  const bystander = await (await Wire.to(server)).session();
  const sessions = await openSessions(await Wire.to(server), 2 * SESSIONS_A_CREDENTIAL);

  const statuses = [];
  for (const session of sessions) statuses.push(await session.pingStatus());
  assert.equal(statuses.filter((status) => status === 200).length, SESSIONS_A_CREDENTIAL);
  assert.deepEqual([statuses[0], statuses.at(-1)], [404, 200]);
  assert.equal(await bystander.pingStatus(), 200);
});

test('a restart forgets sessions, but not tokens', async (t) => {
  const home = Home.create(t);
  const before = await home.serve();
  const { headers } = await (await Wire.to(before)).session();
  await before.stop();

  const session = new Wire(await home.serve(), headers);
  assert.equal(await session.pingStatus(), 404);
  assert.equal(await session.pingStatus({ 'mcp-session-id': undefined }), 200);
});
