// One process owns a data folder; every other command goes through it, or takes its turn.
import assert from 'node:assert/strict';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { listFiles } from '../support/files.mjs';
import { ask, newestReceipt, PHOTOS, proven, serveHousehold } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';

test('the data folder comes from --data, else KEPT_DATA, else XDG', async (t) => {
  const home = Home.create(t);
  const xdg = { XDG_DATA_HOME: home.path('xdg') };
  for (const [expected, args, env] of [
    ['before', ['--data', 'before', 'token', 'list'], xdg],
    ['after/nested', ['token', 'list', '--data', 'after/nested'], xdg],
    ['data', ['token', 'list'], xdg],
    ['xdg/kept', ['token', 'list'], { ...xdg, KEPT_DATA: undefined }],
    ['.local/share/kept', ['token', 'list'], { KEPT_DATA: undefined }],
  ]) {
    assert.ok(!existsSync(home.path(expected)), expected);
    assert.equal((await home.run(args, { env })).code, 0);
    assert.ok(existsSync(home.path(expected, 'kept.db')), expected);
  }
});

test('the data folder, its keys and its socket are private', async (t) => {
  const { home, owner } = await serveHousehold(t);
  await ask(owner, 'check the disk');
  const keys = listFiles(home.data, 'keys').filter((path) => !path.includes('pub'));
  assert.notDeepEqual(keys, []);
  for (const path of ['.', 'control.sock', ...keys]) {
    assert.equal(statSync(join(home.data, path)).mode & 0o077, 0, path);
  }
});

test('a second server on the same data folder is refused', async (t) => {
  const { home, owner } = await serveHousehold(t);
  const second = await home.run(['serve', '--port', '0']);
  assert.equal(second.code, 2);
  assert.match(second.stderr, /already/i);
  proven(await ask(owner, 'check the disk'));
  await home.token();
});

test('with the server up, a command goes through it', async (t) => {
  const { home, owner } = await serveHousehold(t);
  home.folder('Music', { 'song.mp3': 'a tune' });
  // The paths are relative to the command, not to the server.
  const wrapper = ['env', '--chdir', home.path('Music')];
  const receipt = await home.json(['backup', '.', '../Music copy'], { wrapper });
  proven(receipt);
  assert.deepEqual(listFiles(home.path('Music copy')), ['song.mp3']);
  assert.equal((await newestReceipt(owner)).receipt_id, receipt.receipt_id);
});

test('with the server down, a command does the work, and the server finds it later', async (t) => {
  const home = Home.create(t);
  const token = await home.token();
  const receipt = await home.json(['backup', home.folder('Photos', PHOTOS), 'copy']);
  const client = await (await home.serve()).connect({ token });
  assert.equal((await newestReceipt(client)).receipt_id, receipt.receipt_id);
});

for (const serverIs of ['up', 'down', 'killed']) {
  test(`with the server ${serverIs}, commands at the same moment make one chain`, async (t) => {
    const home = Home.create(t);
    if (serverIs === 'up') await home.serve();
    if (serverIs === 'killed') await (await home.serve()).kill();
    const photos = home.folder('Photos', PHOTOS);
    const backups = Array.from({ length: 6 }, (_, n) => home.json(['backup', photos, `copy ${n}`]));
    (await Promise.all(backups)).forEach(proven);

    const { ok, entries } = await home.json(['receipts', 'verify']);
    assert.deepEqual({ ok, entries }, { ok: true, entries: 6 });
  });
}

test('commands work while `kept stdio` owns the data folder', async (t) => {
  const home = Home.create(t);
  const assistant = await home.stdio();
  await home.call('grant_folder', { path: home.folder('Photos', PHOTOS) });
  proven(await ask(assistant, "what's in Photos"));
  proven(await ask(await home.stdio(), "what's in Photos"));
});

test('a data folder too deep for a socket address still works', async (t) => {
  const home = Home.create(t);
  home.env.KEPT_DATA = home.path('deep'.repeat(40));
  await (await home.serve()).connect();
});
