// Backups that would do harm, and checks that would say more than they know.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { readText, readTree, writeTree } from '../support/files.mjs';
import {
  approve,
  ask,
  assertVerdict,
  PHOTOS,
  propose,
  proven,
  serveHousehold,
  step,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { obeyingFileModes } from '../support/process.mjs';

test("replacing a person's own files with a backup needs approval", async (t) => {
  const { owner, downloads } = await serveHousehold(t, { downloads: { 'beach.jpg': 'mine' } });
  const into = step('file_backup', { source_dir: 'Photos', dest_dir: 'Downloads' });
  const plan = await propose(owner, into);
  assert.match(plan.actions[0].summary, /beach\.jpg/);
  assert.equal(readText(downloads, 'beach.jpg'), 'mine');
  proven(await approve(owner, plan));
});

test('folders given the wrong way round are refused', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', PHOTOS);
  await home.json(['backup', photos, 'copy']);
  writeTree(photos, { 'beach.jpg': 'edited' });
  assert.match((await home.json(['backup', 'copy', photos], { code: 2 })).error, /wrong way/);
  assert.deepEqual(readTree(photos), { ...PHOTOS, 'beach.jpg': 'edited' });
});

test('a private folder stays private in its copy, older versions too', async (t) => {
  const home = Home.create(t);
  fs.chmodSync(home.folder('Tax', { 'return.pdf': 'figures' }), 0o700);
  await home.json(['backup', 'Tax', 'copy']);
  for (const path of ['copy', 'copy/.kept']) {
    assert.equal(fs.statSync(home.path(path)).mode & 0o077, 0, path);
  }
});

test("a disk's own lost+found is named, and does not fail the backup", async (t) => {
  const home = Home.create(t);
  fs.mkdirSync(join(home.folder('Disk', PHOTOS), 'lost+found'), { mode: 0 });
  const receipt = await home.json(['backup', 'Disk', 'copy'], { wrapper: obeyingFileModes });
  assert.equal(proven(receipt).skipped, 1);
});

test('a damaged copy is damaged even if an older version holds the same bytes', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t);
  for (const bytes of ['A', 'B', 'A']) {
    writeTree(photos, { 'beach.jpg': bytes });
    proven(await ask(owner, 'back up Photos'));
  }
  writeTree(copy, { 'beach.jpg': 'Z' });
  assertVerdict(await ask(owner, 'is my backup still good?'), 'done-unverified');
});

test('a check says so when a later backup did not finish', async (t) => {
  const { owner, photos } = await serveHousehold(t, { wrapper: obeyingFileModes });
  proven(await ask(owner, 'back up Photos'));
  fs.writeFileSync(join(photos, 'locked.jpg'), 'new', { mode: 0 });
  assertVerdict(await ask(owner, 'back up Photos'), 'failed');
  assert.match((await ask(owner, 'is my backup still good?')).speech, /did not finish/);
});

test('a check covers what was asked, and no more', async (t) => {
  const { owner, disk } = await serveHousehold(t);
  const first = await ask(owner, 'back up everything and check the backup');
  assert.equal(first.steps.filter(({ verified }) => verified).length, 4);
  writeTree(disk, { 'Downloads/cat.jpg': 'rotten' });
  proven(await ask(owner, 'check the photos backup'));
  for (const task of ['check photos and downloads backup', 'back up photos and check downloads backup']) {
    assertVerdict(await ask(owner, task), 'done-unverified');
  }
});

test('a restore says so when the granted folder itself must be made again', async (t) => {
  const { owner, photos } = await serveHousehold(t);
  proven(await ask(owner, 'back up Photos'));
  fs.rmSync(photos, { recursive: true });
  const plan = await owner.call('run_task', { task: 'restore birthday' });
  assert.match(plan.actions[0].preview.notes[0], /Photos itself is missing.*unplugged/);
  proven(await approve(owner, plan));
  assert.deepEqual(Object.keys(readTree(photos)), ['2024/birthday.jpg']);
});

test('closed or full standard streams neither hang nor crash a command', async (t) => {
  const home = Home.create(t);
  const under = (redirection) => ({ wrapper: ['sh', '-c', `exec "$@" ${redirection}`, 'sh'] });
  assert.equal((await home.run(['stdio'], under('<&-'))).code, 0);
  assert.equal((await home.run(['link'], under('>&-'))).code, 0);
  assert.equal(readText(home.data, 'lock'), '');
  assert.equal((await home.run(['call', 'nothing'], under('2>/dev/full'))).code, 2);
  assert.equal((await home.run(['receipts', 'verify', '--head', ''])).code, 2);
});
