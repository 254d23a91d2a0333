import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Home } from '../support/kept.mjs';
import { rpc, stateless, toolCall, Wire } from '../support/wire.mjs';

const checkDisk = toolCall('run_task', { task: 'check the disk' });

const levelsIn = ({ messages }) =>
  messages.filter(({ method }) => method === 'notifications/message').map((m) => m.params.level);

test('log messages', async (t) => {
  const wire = await Wire.to(await Home.create(t).serve());

  await t.test('follow the level that a session sets', async () => {
    const session = await wire.session();
    assert.deepEqual(levelsIn(await session.post(checkDisk)), []);
    await session.post(rpc('logging/setLevel', { level: 'debug' }));
    assert.ok(levelsIn(await session.post(checkDisk)).includes('info'));
    await session.post(rpc('logging/setLevel', { level: 'error' }));
    assert.deepEqual(levelsIn(await session.post(checkDisk)), []);
  });

  await t.test('follow the level that a stateless request carries', async () => {
    const levelsAt = async (logLevel) =>
      levelsIn(await wire.post(...stateless(checkDisk, { logLevel })));
    assert.ok((await levelsAt('info')).includes('info'));
    assert.deepEqual(await levelsAt('error'), []);
    assert.deepEqual(await levelsAt(undefined), []);
  });

  await t.test('are left out for a client that takes only JSON', async () => {
    const session = await wire.session();
    await session.post(rpc('logging/setLevel', { level: 'debug' }));
    const reply = await session.post(checkDisk, { accept: 'application/json' });
    assert.ok(!reply.isStream && reply.json.result);
  });

  await t.test('have no level called "loud"', async () => {
    const { json } = await (await wire.session()).post(rpc('logging/setLevel', { level: 'loud' }));
    assert.equal(json.error.code, -32602);
  });
});
