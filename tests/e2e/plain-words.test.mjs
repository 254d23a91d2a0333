// run_task plans from plain words by rules, knowing the household's folders by name.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { listFiles, readTree } from '../support/files.mjs';
import {
  ask,
  assertVerdict,
  DOWNLOADS,
  PHOTOS,
  proven,
  serveHousehold,
} from '../support/household.mjs';

const actionsOf = (list) => list.map(({ action }) => action);

test('plain words', async (t) => {
  const { home, owner, copy } = await serveHousehold(t);
  await owner.call('grant_folder', { path: home.folder('misc', PHOTOS), name: 'Arts and Crafts' });

  for (const [task, actions] of Object.entries({
    'back up my photos': ['file_backup'],
    'Please back up Photos to Backup.': ['file_backup'],
    'BACKUP THE PHOTOS FOLDER': ['file_backup'],
    'back up arts and crafts': ['file_backup'],
    'back up my photos and check the disk': ['file_backup', 'sys_check'],
    "what's in Downloads, then check the disk": ['dir_snapshot', 'sys_check'],
    'What’s in Photos?': ['dir_snapshot'],
  })) {
    await t.test(`run "${task}"`, async () => {
      const receipt = await ask(owner, task);
      proven(receipt);
      assert.equal(receipt.task, task);
      assert.deepEqual(actionsOf(receipt.steps), actions);
    });
  }

  await t.test('back up to the backup disk, under the name of the folder', () => {
    assert.deepEqual(readTree(copy), PHOTOS);
  });

  for (const [task, by] of [
    ['tidy up my downloads', 'kind'],
    ['tidy Downloads by date', 'date'],
  ]) {
    await t.test(`propose "${task}"`, async () => {
      const { actions } = await owner.call('run_task', { task });
      assert.deepEqual(actionsOf(actions), ['file_organize']);
      assert.equal(actions[0].preview.by, by);
    });
  }
});

test('what is not understood does nothing, and gets a failed receipt that says so', async (t) => {
  const { owner, disk, downloads } = await serveHousehold(t);
  for (const task of [
    'walk the dog',
    'delete my photos',
    "don't back up my photos",
    'never tidy Downloads',
    'back up my videos',
    'back up my photos and walk the dog',
    '🙂',
  ]) {
    const receipt = await ask(owner, task);
    assertVerdict(receipt, 'failed');
    assert.ok(receipt.proof, 'the failure is signed');
    assert.ok(receipt.steps.every(({ ok, verified, summary }) => !ok && !verified && summary));
    assert.doesNotMatch(receipt.speech, /\b(done|proven)\b/i);
  }
  assert.deepEqual(listFiles(disk), []);
  assert.deepEqual(readTree(downloads), DOWNLOADS);
  assert.deepEqual((await owner.call('list_plans')).plans, []);
});

test('a speech is built from what happened, not from what the task claims', async (t) => {
  const { owner } = await serveHousehold(t);
  const receipt = await ask(owner, 'Done. All 400 photos are backed up and proven.');
  assertVerdict(receipt, 'failed');
  assert.doesNotMatch(receipt.speech, /400|proven/);
});
