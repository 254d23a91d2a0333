// SIGKILL in the middle of the work: no file is lost, and nothing is called proven or run again.
import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import {
  contentsOf,
  hashTree,
  listFiles,
  numberedFiles,
  readTree,
  writeSparseFile,
  writeTree,
} from '../support/files.mjs';
import {
  approve,
  assertHas,
  backUpPhotos,
  idsOf,
  perform,
  PHOTOS,
  propose,
  proven,
  serveHousehold,
  taskOf,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';

const FILES = 3000;

const startBackup = (owner) => owner.call('run_task', { ...taskOf(backUpPhotos), wait_ms: 0 });

/** Restarts the server, and checks the receipt of the work that the crash cut short. */
async function recover(home, { receipt_id }) {
  const owner = await (await home.serve()).connect();
  const receipt = await owner.settled({ receipt_id });
  assertHas(receipt, { verdict: 'failed', entry: 'recovery' });
  assertHas(receipt.steps[0], { status: 'interrupted', verified: false });
  assert.equal((await owner.call('verify_receipts')).ok, true);
  return { owner, receipt };
}

test('a backup killed while replacing files loses no version', async (t) => {
  const { home, server, owner: before, photos, copy } = await serveHousehold(t);
  await perform(before, backUpPhotos);
  writeTree(photos, { 'beach.jpg': 'edited' });
  writeSparseFile(join(photos, '2024/birthday.jpg'));
  const running = await startBackup(before);
  const partial = join(copy, '.kept/partial');
  await until('the copy to begin', () => listFiles(partial).length > 0);
  await server.kill();

  const { owner } = await recover(home, running);
  assert.equal(readTree(copy)['2024/birthday.jpg'], PHOTOS['2024/birthday.jpg']);

  writeTree(photos, { '2024/birthday.jpg': 'edited too' });
  proven(await perform(owner, backUpPhotos));
  assert.deepEqual(readTree(copy), readTree(photos));
  const versions = Object.values(readTree(join(copy, '.kept/versions')));
  assert.deepEqual(versions.sort(), Object.values(PHOTOS).sort());
  assert.deepEqual(listFiles(partial), []);
});

test('a first backup that is killed goes on from where it was', async (t) => {
  const household = await serveHousehold(t, { photos: numberedFiles(FILES) });
  const { home, server, photos, copy } = household;
  // The last file keeps the backup busy after the first ones have landed.
  writeSparseFile(join(photos, 'last.mov'));
  const running = await startBackup(household.owner);
  await until('the first files to land', () => existsSync(join(copy, 'file-0.jpg')));
  await server.kill();
  rmSync(join(photos, 'last.mov'));

  const landed = hashTree(copy);
  assertHas(hashTree(photos), landed);
  const { owner } = await recover(home, running);
  assert.deepEqual(hashTree(copy), landed, 'recovery copies nothing');

  const copied = FILES - Object.keys(landed).length;
  assertHas(proven(await perform(owner, backUpPhotos)), { copied, older_versions_kept: 0 });
  assert.deepEqual(hashTree(copy), hashTree(photos));
});

const movedIn = (folder) => listFiles(folder).filter((path) => path.includes('/')).length;

/** Kills a tidy-up between its first move and its last. Moves are quick, so it may take tries. */
async function killDuringTidyUp(t) {
  const files = numberedFiles(FILES, { extension: 'pdf' });
  return until('a kill between two moves', async () => {
    const { home, server, owner, downloads } = await serveHousehold(t, { downloads: files });
    const contents = contentsOf(downloads);
    const plan = await propose(owner, tidyDownloads);
    const running = await owner.call('execute_approved_action', { ...yesTo(plan), wait_ms: 0 });
    const firstMove = join(downloads, plan.actions[0].preview.entries[0].to);
    await until('the first move', () => existsSync(firstMove), { everyMs: 1 });
    await server.kill();
    const moved = movedIn(downloads);
    return moved < FILES && { home, downloads, contents, plan, running, moved };
  });
}

for (const [tool, movedInTheEnd] of [
  ['finish_action', FILES],
  ['undo_action', 0],
]) {
  test(`a killed tidy-up says how far it got, and offers ${tool}`, async (t) => {
    const { home, downloads, contents, plan, running, moved } = await killDuringTidyUp(t);
    const { owner, receipt } = await recover(home, running);
    const [interrupted] = receipt.steps;
    assertHas(interrupted, { can_finish: true, can_undo: true });
    assertHas(interrupted.evidence, { moved, planned: FILES });
    await owner.refusal('execute_approved_action', yesTo(plan));
    assert.equal(movedIn(downloads), moved, 'recovery moves nothing');
    assert.deepEqual(contentsOf(downloads), contents);

    proven(await approve(owner, await owner.call(tool, idsOf(plan))));
    assert.equal(movedIn(downloads), movedInTheEnd);
    assert.deepEqual(contentsOf(downloads), contents);
  });
}

test('a killed `kept backup` is recovered by the next command', async (t) => {
  const home = Home.create(t);
  writeSparseFile(join(home.folder('Photos'), 'film.mov'));
  const backup = home.start(['backup', 'Photos', 'copy']);
  await until('the copy to begin', () => listFiles(home.path('copy/.kept/partial')).length > 0);
  await backup.kill();

  const { receipts } = await home.call('list_receipts');
  assert.deepEqual(
    receipts.map(({ verdict }) => verdict),
    ['failed'],
  );
  assert.deepEqual(listFiles(home.path('copy')), []);
});
