// The executors that only look at this machine: dir_snapshot and sys_check.
import assert from 'node:assert/strict';
import { chmodSync, rmSync, statfsSync } from 'node:fs';
import { machine, release } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { numberedFiles, writeTree } from '../support/files.mjs';
import { assertHas, perform, proven, serveHousehold, step } from '../support/household.mjs';
import { obeyingFileModes } from '../support/process.mjs';

const snapshotOf = (path) => step('dir_snapshot', { path });

test('a snapshot lists, counts and adds up', async (t) => {
  const { owner, photos } = await serveHousehold(t, {
    photos: { ...numberedFiles(70, { bytes: 10 }), 'a/b/c.txt': 'four' },
  });
  const evidence = proven(await perform(owner, snapshotOf('Photos')));
  assertHas(evidence, {
    path: photos,
    files: 71,
    folders: 2,
    total_bytes: 704,
    changes: undefined,
  });
  const entries = await owner.allEntries(evidence);
  assert.equal(entries.length, 73);
  assertHas(
    entries.find(({ path }) => path === 'a/b/c.txt'),
    { type: 'file', bytes: 4 },
  );
});

test('a snapshot says what changed since the last one of that folder', async (t) => {
  const { owner, photos } = await serveHousehold(t, { photos: numberedFiles(3) });
  await perform(owner, snapshotOf('Photos'));
  await perform(owner, snapshotOf('Downloads'));
  writeTree(photos, { 'new.jpg': 'added', 'file-0.jpg': 'edited' });
  rmSync(join(photos, 'file-1.jpg'));

  const { changes } = proven(await perform(owner, snapshotOf(photos)));
  assertHas(changes, { added: 1, removed: 1, changed: 1 });
  assert.deepEqual(Object.fromEntries(changes.examples.map(({ path, change }) => [path, change])), {
    'new.jpg': 'added',
    'file-0.jpg': 'changed',
    'file-1.jpg': 'removed',
  });
  const again = proven(await perform(owner, snapshotOf('Photos')));
  assertHas(again.changes, { added: 0, removed: 0, changed: 0 });
});

test('a snapshot that could not see everything is not proven', async (t) => {
  const { owner, photos } = await serveHousehold(t, { wrapper: obeyingFileModes });
  chmodSync(join(photos, '2024'), 0);
  const receipt = await perform(owner, snapshotOf('Photos'));
  assert.notEqual(receipt.verdict, 'done-and-proven');
  assert.equal(receipt.steps[0].evidence.problems[0].path, '2024');
});

test('sys_check reports the disk and the platform', async (t) => {
  const { owner, photos } = await serveHousehold(t);
  const evidence = proven(await perform(owner, step('sys_check', { path: 'Photos' })));
  const { blocks, bsize } = statfsSync(photos);
  assert.equal(evidence.total_bytes, blocks * bsize);
  assert.ok(evidence.used_bytes + evidence.free_bytes <= evidence.total_bytes);
  assert.ok(evidence.used_percent >= 0 && evidence.used_percent <= 100);
  assertHas(evidence.platform, { system: 'Linux', release: release(), machine: machine() });
  assert.ok(evidence.platform.cpus >= 1 && evidence.platform.memory_bytes > 0);
});
