import assert from 'node:assert/strict';
import { test } from 'node:test';

import { MIB, readTree } from '../support/files.mjs';
import {
  approve,
  ask,
  assertOutOfScope,
  DOWNLOADS,
  propose,
  proven,
  serveHousehold,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { initialize, notification, rpc } from '../support/wire.mjs';

/** Pipes lines through `kept stdio`, and parses every line it prints. */
async function exchange(home, ...lines) {
  const text = (line) => (typeof line === 'string' ? line : JSON.stringify(line));
  const input = lines.map((line) => `${text(line)}\n`).join('');
  const { code, stdout, stderr } = await home.run(['stdio'], { input });
  assert.equal(code, 0, stderr);
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test('stdio can read and propose, but not approve, unless told otherwise', async (t) => {
  const { home, downloads } = await serveHousehold(t);
  const assistant = await home.stdio();
  const plan = await propose(assistant, tidyDownloads);
  await assistant.refusal('execute_approved_action', yesTo(plan));
  await assertOutOfScope(assistant, 'grant_folder', { path: home.root });
  assert.deepEqual(readTree(downloads), DOWNLOADS);

  proven(await approve(await home.stdio({ args: ['--scopes', 'read,approve'] }), plan));
});

test('--demo serves the demo household', async (t) => {
  const demo = await Home.create(t).stdio({ args: ['--demo'] });
  assert.equal((await demo.call('get_household')).demo, true);
});

for (const serverIs of ['up', 'down']) {
  test(`with the server ${serverIs}, every request is answered before the exit`, async (t) => {
    const home = Home.create(t);
    if (serverIs === 'up') await home.serve();
    const replies = await exchange(
      home,
      initialize('2025-11-25', 'first'),
      notification('notifications/initialized'),
      rpc('tools/list', {}, 2),
      rpc('tools/call', { name: 'run_task', arguments: { task: 'check the disk' } }, 3),
    );
    assert.deepEqual(replies.map(({ id }) => id).sort(), [2, 3, 'first']);
    assert.ok(replies.every(({ result }) => result));
  });

  test(`with the server ${serverIs}, a bad line is refused and the next one served`, async (t) => {
    const home = Home.create(t);
    if (serverIs === 'up') await home.serve();
    const replies = await exchange(
      home,
      '{"jsonrpc":',
      '['.repeat(100_000),
      rpc('ping', { padding: 'x'.repeat(5 * MIB) }, 'too large'),
      rpc('ping', {}, 'good'),
    );
    assert.equal(replies.filter(({ error }) => error).length, 3);
    assert.deepEqual(replies.find(({ id }) => id === 'good').result, {});
  });
}

test("a client's session outlives the process that owns the data folder", async (t) => {
  const home = Home.create(t);
  const assistant = await home.stdio();
  const checkTheDisk = async () => proven(await ask(assistant, 'check the disk'));
  await checkTheDisk();

  const server = await home.serve();
  await checkTheDisk();
  assert.equal((await (await server.connect()).call('list_receipts')).receipts.length, 2);

  await server.kill();
  await checkTheDisk();
});
