// Output and exit status: 0 for success, 1 for what is not proven, 2 for bad input.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { listFiles, readTree, writeSparseFile } from '../support/files.mjs';
import { assertVerdict, DOWNLOADS, PHOTOS, proven, yesTo } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';

test('serve tells a person where to sign in', async (t) => {
  const server = Home.create(t).start(['serve', '--port', '0']);
  const [, url] = await server.printed('stdout', /^Kept is listening on (http:\S+)\n/);
  const [, link] = await server.printed('stdout', /^Sign in: (\S+)\n/m);
  assert.ok(link.startsWith(`${url}/#signin=`));
});

test('serve says so when its port is taken', async (t) => {
  const { port } = await Home.create(t).serve();
  const { code, stderr } = await Home.create(t).run(['serve', '--port', String(port)]);
  assert.notEqual(code, 0);
  assert.ok(stderr.includes(String(port)), stderr);
});

test('--help lists the commands', async (t) => {
  const { code, stdout } = await Home.create(t).run(['--help']);
  assert.equal(code, 0);
  for (const command of ['serve', 'stdio', 'token', 'call', 'backup', 'receipts', 'agenda']) {
    assert.ok(stdout.includes(command), command);
  }
});

test('token create prints the token alone', async (t) => {
  const create = ['token', 'create', '--name', 'Alexa', '--scopes', 'read,propose'];
  assert.match((await Home.create(t).run(create)).stdout, /^\S{32,}\n$/);
});

test('backup needs no grant, and writes for people unless --json is given', async (t) => {
  const home = Home.create(t);
  home.folder('Photos', PHOTOS);
  const { code, stdout } = await home.run(['backup', 'Photos/', 'copy']);
  assert.equal(code, 0);
  assert.match(stdout, /proven/i);
  assert.throws(() => JSON.parse(stdout));
  assert.deepEqual(readTree(home.path('copy')), PHOTOS);

  proven(JSON.parse((await home.run(['--json', 'backup', 'Photos', 'copy'])).stdout));
  assert.deepEqual((await home.call('get_household')).folders, []);
});

test('call runs any tool as the owner, and waits for its work', async (t) => {
  const home = Home.create(t);
  await home.call('grant_folder', { path: home.folder('Downloads', DOWNLOADS) });
  const plan = await home.call('run_task', { task: 'tidy Downloads' });
  const { verdict, receipt_id } = await home.call('execute_approved_action', yesTo(plan));
  assert.equal(verdict, 'done-and-proven');
  assert.equal((await home.call('get_receipt', { receipt_id })).approval.route, 'shell');

  assert.ok((await home.call('execute_approved_action', yesTo(plan), { code: 1 })).error);
  assertVerdict(await home.call('run_task', { task: 'walk the dog' }, { code: 1 }), 'failed');
  assert.equal((await home.json(['call', 'get_household', '--demo'])).demo, true);
});

test('bad input exits 2, and says why', async (t) => {
  const home = Home.create(t);
  const snapshot = { action: 'dir_snapshot', args: { path: home.folder('Private') } };
  for (const args of [
    ['frobnicate'],
    ['backup', 'only-one-folder'],
    ['backup', 'no-such-folder', 'copy'],
    ['serve', '--port', '70000'],
    ['serve', '--port', '0', '--allow', 'no-such-folder'],
    ['stdio', '--scopes', 'root'],
    ['token', 'create', '--name', 'x', '--scopes', 'read,root'],
    ['call', 'no_such_tool'],
    ['call', 'list_receipts', '{"limit":'],
    ['call', 'list_receipts', '[]'],
    ['call', 'list_receipts', '{"limit":"one"}'],
    ['call', 'get_receipt', '{"receipt_id":"none"}'],
    ['call', 'run_task', JSON.stringify({ task: 'look', steps: [snapshot] })],
    ['receipts', 'export', 'none', 'out'],
  ]) {
    const { code, stdout, stderr } = await home.run(args);
    assert.deepEqual({ code, stdout }, { code: 2, stdout: '' }, args.join(' '));
    assert.match(stderr, /\w+ \w+/);
    assert.match((await home.json(args, { code: 2 })).error, /\w+ \w+/);
  }
});

for (const serverIs of ['up', 'down']) {
  test(`with the server ${serverIs}, a backup shows progress, and Ctrl-C stops it`, async (t) => {
    const home = Home.create(t);
    if (serverIs === 'up') await home.serve();
    writeSparseFile(join(home.folder('Photos'), 'film.mov'));
    const backup = home.start(['backup', 'Photos', 'copy', '--progress', '--json']);
    await backup.printed('stderr', /\d/);
    await until('the copy to begin', () => listFiles(home.path('copy/.kept/partial')).length > 0);

    const { code, stdout } = await backup.kill('SIGINT');
    assert.equal(code, 1);
    assert.equal(JSON.parse(stdout).steps[0].status, 'interrupted');
    assert.deepEqual(listFiles(home.path('copy')), []);
  });
}
