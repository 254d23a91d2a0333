import assert from 'node:assert/strict';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { corrupt, readText, readTree, setModified, sha256, writeTree } from '../support/files.mjs';
import {
  approve,
  assertHas,
  backUpPhotos,
  perform,
  PHOTOS,
  propose,
  proven,
  serveHousehold,
  step,
  taskOf,
  yesTo,
} from '../support/household.mjs';

const BIRTHDAY = '2024/birthday.jpg';
const TAKEN = '2024-06-15T12:00:00Z';

const restore = (args) => step('file_restore', args);

async function serveWithLostPhoto(t, options) {
  const household = await serveHousehold(t, options);
  setModified(join(household.photos, BIRTHDAY), TAKEN);
  proven(await perform(household.owner, backUpPhotos));
  rmSync(join(household.photos, '2024'), { recursive: true });
  return household;
}

/** Approves an action that may be refused or may fail, but must not be proven. */
async function assertNotProven(owner, plan) {
  const args = { ...yesTo(plan), wait_ms: 25_000 };
  const result = await owner.mcp.callTool({ name: 'execute_approved_action', arguments: args });
  assert.ok(
    result.isError || result.structuredContent.verdict === 'failed',
    JSON.stringify(result),
  );
}

for (const [how, request] of Object.entries({
  'by part of its name': taskOf(restore({ name: 'BIRTHDAY' })),
  'by date': taskOf(restore({ date: '2024-06-15' })),
  'by "restore birthday"': { task: 'restore birthday' },
  'by "I deleted the birthday photo"': { task: 'I deleted the birthday photo' },
})) {
  test(`a deleted photo is found ${how}, and put back once approved`, async (t) => {
    const { owner, photos, copy } = await serveWithLostPhoto(t);
    const plan = await owner.call('run_task', request);
    assert.equal(plan.actions.length, 1);
    assert.equal(plan.actions[0].preview.restore_to, join(photos, BIRTHDAY));
    assert.deepEqual(Object.keys(readTree(photos)), ['beach.jpg']);

    const hash = sha256(PHOTOS[BIRTHDAY]);
    const evidence = proven(await approve(owner, plan));
    assertHas(evidence, { backup_sha256: hash, restored_sha256: hash, match: true });
    assert.deepEqual(readTree(photos), PHOTOS);
    assert.deepEqual(readTree(copy), PHOTOS);
    assert.deepEqual(statSync(join(photos, BIRTHDAY)).mtime, new Date(TAKEN));
  });
}

test('an older version comes back beside the current file', async (t) => {
  const { owner, photos } = await serveHousehold(t, { photos: {} });
  for (const text of ['first draft', 'second draft', 'ruined']) {
    writeTree(photos, { 'notes.txt': text });
    await perform(owner, backUpPhotos);
  }
  const plan = await owner.call('run_task', { task: 'restore the older version of notes.txt' });
  assert.equal(readText(proven(await approve(owner, plan)).restored_to), 'second draft');
  assert.equal(readText(photos, 'notes.txt'), 'ruined');
});

test('a file saved under the name after the preview is not overwritten', async (t) => {
  const { owner, photos } = await serveWithLostPhoto(t);
  const plan = await propose(owner, restore({ name: 'birthday' }));
  writeTree(photos, { [BIRTHDAY]: 'a new picture' });
  await assertNotProven(owner, plan);
  assert.equal(readText(photos, BIRTHDAY), 'a new picture');
});

test('several matches are offered one by one', async (t) => {
  const { owner, photos } = await serveWithLostPhoto(t, {
    photos: { ...PHOTOS, '2024/birthday cake.jpg': 'chocolate' },
  });
  const plan = await propose(owner, restore({ name: 'birthday photo' }));
  assert.equal(plan.actions.length, 2);
  await approve(owner, plan, 1);
  assert.equal(Object.keys(readTree(join(photos, '2024'))).length, 1);
});

test('a file that has gone is preferred to a closer name that is still there', async (t) => {
  const { owner } = await serveWithLostPhoto(t, { photos: { ...PHOTOS, 'day.jpg': 'still here' } });
  const { actions } = await propose(owner, restore({ name: 'day' }));
  assert.equal(actions.length, 1);
  assert.match(actions[0].summary, /birthday\.jpg/);
});

test('to_dir puts the file in another granted folder, and in no other', async (t) => {
  const { home, owner, downloads } = await serveWithLostPhoto(t);
  await owner.refusal(
    'run_task',
    taskOf(restore({ name: 'birthday', to_dir: home.folder('Out') })),
  );
  const plan = await propose(owner, restore({ name: 'birthday', to_dir: 'Downloads' }));
  const { restored_to } = proven(await approve(owner, plan));
  assert.ok(restored_to.startsWith(`${downloads}/`));
  assert.equal(readText(restored_to), PHOTOS[BIRTHDAY]);
});

test('a copy that went bad on the disk is not restored as proven', async (t) => {
  const { owner, copy } = await serveWithLostPhoto(t);
  corrupt(join(copy, BIRTHDAY));
  const plan = await propose(owner, restore({ name: 'birthday' }));
  const args = { ...yesTo(plan), wait_ms: 25_000 };
  const result = await owner.mcp.callTool({ name: 'execute_approved_action', arguments: args });
  assert.notEqual(result.structuredContent?.verdict, 'done-and-proven');
});

test('a search that finds nothing proposes nothing', async (t) => {
  const { owner } = await serveWithLostPhoto(t);
  for (const args of [{ name: 'wedding' }, { date: '1999-01-01' }, { date: 'June' }, {}]) {
    const result = await owner.mcp.callTool({ name: 'run_task', arguments: taskOf(restore(args)) });
    assert.ok(
      result.isError || result.structuredContent.verdict === 'failed',
      JSON.stringify(args),
    );
  }
  assert.deepEqual((await owner.call('list_plans')).plans, []);
});
