// What the tests of backups share.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';

import { listFiles, readTree } from './files.mjs';
import { approve, perform, proven, step } from './household.mjs';
import { Home } from './kept.mjs';
import { keptProgram } from './process.mjs';

/** Options for Home.run: Kept is killed at its `killAt`th durable step, or sees only `free` bytes. */
export function withFaults(home, { killAt = -1, free = -1 }) {
  const shim = join(dirname(keptProgram), 'libkept_faults.so');
  const LD_PRELOAD = [shim, home.env.LD_PRELOAD].filter(Boolean).join(' ');
  return { env: { LD_PRELOAD, KEPT_TEST_KILL_AT: String(killAt), KEPT_TEST_FREE: String(free) } };
}

export const backUpTo = (disk, source_dir = 'Photos') => step('file_backup', { source_dir, disk });

/** Grants a second backup disk, and backs Photos up to both. Returns the second copy's folder. */
export async function backUpToTwoDisks({ home, owner }) {
  await owner.call('grant_folder', { path: home.folder('Spare'), role: 'backup' });
  for (const disk of ['Spare', 'Backup']) proven(await perform(owner, backUpTo(disk)));
  return home.path('Spare', 'Photos');
}

/** Asks in plain words for what takes one approval, and gives it. Returns the receipt. */
export async function agree(owner, task) {
  const plan = await owner.call('run_task', { task });
  assert.equal(plan.actions?.length, 1, JSON.stringify(plan));
  return approve(owner, plan);
}

/** Restores a backup on a computer that has never seen it, and returns the files. */
export async function restoreElsewhere(t, copy, ...flags) {
  const elsewhere = Home.create(t);
  proven(await elsewhere.json(['restore', copy, 'out', ...flags]));
  return readTree(elsewhere.path('out'));
}

/** The room that a folder really takes, without Kept's copy of itself. */
export const bytesOnDisk = (folder) =>
  parseInt(execFileSync('du', ['--summarize', '--block-size=1', '--exclude=household', folder]));

export const pagesOf = (copy) =>
  listFiles(join(copy, '.kept/catalogue'))
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(copy, '.kept/catalogue', name));

/** `files`, each inside `folder`. */
export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

export const attentionOf = async (owner) =>
  (await owner.call('get_today')).attention.map(({ text }) => text).join('\n');
