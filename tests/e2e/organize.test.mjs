// file_organize and its undo.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import {
  contentsOf,
  hashTree,
  listFiles,
  numberedFiles,
  readText,
  readTree,
  setModified,
  writeTree,
} from '../support/files.mjs';
import {
  approve,
  assertHas,
  assertVerdict,
  backUpPhotos,
  DOWNLOADS,
  idsOf,
  perform,
  propose,
  proven,
  serveHousehold,
  step,
  tidyDownloads,
} from '../support/household.mjs';
import { obeyingFileModes } from '../support/process.mjs';

const movesOf = (entries) =>
  Object.fromEntries(entries.filter(({ from }) => from).map(({ from, to }) => [from, to]));

const tidy = async (owner) => approve(owner, await propose(owner, tidyDownloads));

test('a tidy-up does exactly what its preview shows, and checks each move', async (t) => {
  const { owner, downloads } = await serveHousehold(t, {
    downloads: { ...DOWNLOADS, ...numberedFiles(60), 'project/notes.txt': 'in its place' },
  });
  const before = hashTree(downloads);
  const plan = await propose(owner, tidyDownloads);
  const { preview } = plan.actions[0];
  const moves = movesOf(await owner.allEntries(preview));
  assertHas(preview, { by: 'kind', moves: 63 });
  assert.equal(moves['bill.pdf'], 'Documents/bill.pdf');

  const evidence = proven(await approve(owner, plan));
  const expected = Object.entries(before).map(([path, hash]) => [moves[path] ?? path, hash]);
  assert.deepEqual(hashTree(downloads), Object.fromEntries(expected));
  assertHas(evidence, { moved: 63, planned: 63 });

  const entries = await owner.allEntries(evidence);
  assert.deepEqual(movesOf(entries), moves);
  for (const { from, sha256 } of entries) if (from) assert.equal(sha256, before[from]);
  const listed = (when) =>
    entries.filter(({ listing }) => listing === when).map(({ path }) => path);
  assert.ok(listed('before').includes('bill.pdf') && !listed('after').includes('bill.pdf'));
  assert.ok(listed('after').includes('Documents/bill.pdf'));
});

test('by date, files go to folders named for when they were changed', async (t) => {
  const { owner, downloads } = await serveHousehold(t, { downloads: { a: 'one', b: 'two' } });
  setModified(join(downloads, 'a'), '2021-03-15T12:00:00Z');
  setModified(join(downloads, 'b'), '2023-11-15T12:00:00Z');
  const byDate = step('file_organize', { source_dir: downloads, by: 'date' });
  proven(await approve(owner, await propose(owner, byDate)));
  assert.match(listFiles(downloads).join(' '), /^2021.03\S*\/a 2023.11\S*\/b$/);
});

for (const [clash, files] of Object.entries({
  'a file of the same name in the target folder': { 'a.pdf': 'new', 'Documents/a.pdf': 'old' },
  'a plain file that has the name of the target folder': { 'a.pdf': 'new', Documents: 'a file' },
  'a clash on the name chosen to avoid a clash': {
    'a.pdf': 'one',
    'a (2).pdf': 'two',
    'a (1).pdf': 'three',
    'Documents/a.pdf': 'four',
  },
})) {
  test(`nothing is lost to ${clash}, and undo brings it all back`, async (t) => {
    const { owner, downloads } = await serveHousehold(t, { downloads: files });
    const before = contentsOf(downloads);
    const plan = await propose(owner, tidyDownloads);
    proven(await approve(owner, plan));
    assert.deepEqual(contentsOf(downloads), before);
    assert.equal(
      readText(downloads, movesOf(plan.actions[0].preview.entries)['a.pdf']),
      files['a.pdf'],
    );

    proven(await approve(owner, await owner.call('undo_action', idsOf(plan))));
    assert.deepEqual(readTree(downloads), files);
  });
}

test('a file that appears at a target after the preview is not overwritten', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  writeTree(downloads, { 'Documents/bill.pdf': 'another bill' });
  const before = contentsOf(downloads);
  const args = { ...idsOf(plan), approved: true, wait_ms: 25_000 };
  const result = await owner.mcp.callTool({ name: 'execute_approved_action', arguments: args });
  assert.notEqual(result.structuredContent?.verdict, 'done-and-proven');
  assert.deepEqual(contentsOf(downloads), before);
});

test('names that are not UTF-8, or hold a line break, are moved and put back', async (t) => {
  const { owner, downloads } = await serveHousehold(t, { downloads: { 'a\nb.pdf': 'one' } });
  fs.writeFileSync(
    Buffer.concat([Buffer.from(`${downloads}/`), Buffer.from('\xff.pdf', 'latin1')]),
    '',
  );
  const names = (folder) => fs.readdirSync(folder, 'latin1').sort();
  const before = names(downloads);

  proven(await tidy(owner));
  assert.deepEqual(names(join(downloads, 'Documents')), before);
  proven(await approve(owner, await owner.call('undo_action')));
  assert.deepEqual(names(downloads), before);
});

test('a move that cannot be made fails the receipt, and can be finished later', async (t) => {
  const { owner, downloads } = await serveHousehold(t, { wrapper: obeyingFileModes });
  fs.mkdirSync(join(downloads, 'Documents'));
  const before = contentsOf(downloads);
  const plan = await propose(owner, tidyDownloads);
  fs.chmodSync(join(downloads, 'Documents'), 0o555);
  assertVerdict(await approve(owner, plan), 'failed');
  assert.deepEqual(contentsOf(downloads), before);

  fs.chmodSync(join(downloads, 'Documents'), 0o755);
  proven(await approve(owner, await owner.call('finish_action', idsOf(plan))));
  assert.ok(listFiles(downloads).every((path) => path.includes('/')));
});

test('"undo the tidy-up" is a new action that needs approval, and runs once', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const tidied = await tidy(owner);
  assert.equal(tidied.steps[0].can_undo, true);

  const undo = await owner.call('run_task', { task: 'undo the tidy-up' });
  assertHas(undo.actions[0], { action: 'file_unorganize', status: 'proposed' });
  assert.notDeepEqual(readTree(downloads), DOWNLOADS);
  const undone = await approve(owner, undo);
  proven(undone);
  assert.notEqual(undone.receipt_id, tidied.receipt_id);
  assert.deepEqual(fs.readdirSync(downloads).sort(), Object.keys(DOWNLOADS));
  assert.deepEqual(readTree(downloads), DOWNLOADS);
  await owner.refusal('undo_action', {
    plan_id: tidied.plan_id,
    action_id: tidied.steps[0].action_id,
  });
});

test('undo restores what it safely can, overwrites nothing, and names the exceptions', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const moves = movesOf(proven(await tidy(owner)).entries);
  writeTree(downloads, { [moves['bill.pdf']]: 'paid, with notes', 'cat.jpg': 'a different cat' });

  const receipt = await approve(owner, await owner.call('undo_action'));
  assert.deepEqual(readTree(downloads), {
    'song.mp3': DOWNLOADS['song.mp3'],
    [moves['bill.pdf']]: 'paid, with notes',
    [moves['cat.jpg']]: DOWNLOADS['cat.jpg'],
    'cat.jpg': 'a different cat',
  });
  const named = receipt.steps[0].evidence.problems.map(({ path }) => path.split('/').at(-1));
  assert.deepEqual(named.sort(), ['bill.pdf', 'cat.jpg']);
});

test('only what was done can be undone, and only what was cut short can be finished', async (t) => {
  const { owner } = await serveHousehold(t);
  await owner.refusal('undo_action');
  const plan = await propose(owner, tidyDownloads);
  await owner.refusal('undo_action', idsOf(plan));
  await approve(owner, plan);
  await owner.refusal('finish_action', idsOf(plan));
  assert.equal((await perform(owner, backUpPhotos)).steps[0].can_undo, false);
});
