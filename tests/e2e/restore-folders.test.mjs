// Getting back more than one file: one preview, one approval, one receipt.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { agree, within } from '../support/backups.mjs';
import { fakeClock } from '../support/clock.mjs';
import { numberedFiles, readText, readTree, writeTree } from '../support/files.mjs';
import {
  approve,
  ask,
  assertHas,
  backUpPhotos,
  DOWNLOADS,
  perform,
  PHOTOS,
  propose,
  proven,
  serveHousehold,
  step,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { Wire } from '../support/wire.mjs';

const remove = (...parts) => fs.rmSync(join(...parts), { recursive: true });

test('a deleted folder comes back whole, however it is asked for', async (t) => {
  const { owner, photos } = await serveHousehold(t, {
    photos: {
      ...numberedFiles(60),
      ...within('2025/Wedding', { ...numberedFiles(5), 'wedding cake.jpg': 'three tiers' }),
    },
  });
  const all = readTree(photos);
  proven(await perform(owner, backUpPhotos));
  for (const [task, isBackedUpSince] of [
    ['restore the Wedding folder', false],
    ['I deleted the wedding photos, get them back', true],
    ['restore wedding', true],
    ['restore my photos', true],
  ]) {
    remove(photos, '2025/Wedding');
    if (isBackedUpSince) proven(await perform(owner, backUpPhotos));
    assertHas(proven(await agree(owner, task)), { restored: 6 });
    assert.deepEqual(readTree(photos), all, task);
    proven(await perform(owner, backUpPhotos));
  }

  remove(photos, '2025/Wedding/file-2.jpg');
  writeTree(photos, { '2025/Wedding/file-3.jpg': 'edited' });
  const plan = await owner.call('run_task', { task: 'restore the Wedding folder' });
  assertHas(plan.actions[0].preview, { files: 6, missing: 1, different: 1, already_there: 4 });
  assertHas(proven(await approve(owner, plan)), { restored: 1, beside: 1, already_there: 4 });
  assert.equal(readText(photos, '2025/Wedding/file-3.jpg'), 'edited');
});

test('everything comes back with one approval, though the granted folders are gone', async (t) => {
  const { owner, photos, downloads } = await serveHousehold(t);
  proven(await ask(owner, 'back up everything'));
  remove(photos);
  remove(downloads);
  const plan = await owner.call('run_task', { task: 'restore everything' });
  assert.match(plan.actions[0].preview.notes.join(), /made again/);
  assert.equal(plan.actions.length, 1);
  assert.equal(proven(await approve(owner, plan)).restored, 5);
  assert.deepEqual([readTree(photos), readTree(downloads)], [PHOTOS, DOWNLOADS]);
});

test('many files that fit some words are one action', async (t) => {
  const { owner, photos } = await serveHousehold(t, {
    photos: { ...PHOTOS, ...numberedFiles(25, { extension: 'raw' }) },
  });
  const all = readTree(photos);
  proven(await perform(owner, backUpPhotos));
  for (let n = 0; n < 25; n++) remove(photos, `file-${n}.raw`);
  const plan = await propose(owner, step('file_restore', { name: 'raw' }));
  assert.equal(plan.actions.length, 1);
  proven(await approve(owner, plan));
  assert.deepEqual(readTree(photos), all);
});

test('a name is found whatever its accents, and a tidied file returns to its last place', async (t) => {
  const names = ['Zoë birthday.jpg'.normalize('NFD'), 'Chloé.jpg'];
  const { owner, downloads } = await serveHousehold(t, {
    downloads: { ...DOWNLOADS, ...Object.fromEntries(names.map((name) => [name, name])) },
  });
  proven(await ask(owner, 'back up Downloads'));
  proven(await agree(owner, 'tidy Downloads'));
  proven(await ask(owner, 'back up Downloads'));
  const tidied = readTree(downloads);
  for (const [index, words] of ['Zoë birthday', 'Chloe'].entries()) {
    remove(downloads, 'Images', names[index]);
    proven(await agree(owner, `restore ${words}`));
  }
  assert.deepEqual(readTree(downloads), tidied);
});

test('a day can be browsed, with what went and a picture of each, and picked from', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', PHOTOS);
  execFileSync('ffmpeg', [
    '-v',
    'error',
    '-f',
    'lavfi',
    '-i',
    'testsrc=size=640x480',
    '-frames:v',
    '1',
    join(photos, 'card.png'),
  ]);
  const before = readTree(photos);
  const setClock = fakeClock(home, 'UTC', '2026-03-01 12:00');
  const server = await home.serve({ allow: [photos, home.folder('Backup')] });
  const owner = await server.connect();
  proven(await perform(owner, backUpPhotos));
  setClock('2026-03-03 12:00');
  remove(photos, '2024');
  remove(photos, 'card.png');
  writeTree(photos, { 'beach.jpg': 'cropped' });
  proven(await perform(owner, backUpPhotos));

  const [{ backup_id, ...view }] = (await owner.call('get_backups')).backups;
  assertHas(view, {
    folder: 'Photos',
    disk: 'Backup',
    is_there: true,
    last_good: '2026-03-03T12:00:00Z',
    files: 1,
  });
  const dayOf = async (args) => (await owner.call('get_backups', { backup_id, ...args })).day;
  const fates = (entries) => Object.fromEntries(entries.map(({ path, became }) => [path, became]));
  assert.deepEqual(fates((await dayOf({})).lost), {
    '2024/birthday.jpg': 'gone',
    'beach.jpg': 'changed',
    'card.png': 'gone',
  });
  const { entries, shown } = await dayOf({ date: '2026-03-02' });
  assert.deepEqual(fates(entries), { '2024/': 'gone', 'beach.jpg': 'changed', 'card.png': 'gone' });
  assert.deepEqual(fates((await dayOf({ run: shown.run, folder: entries[0].id })).entries), {
    '2024/birthday.jpg': 'gone',
  });

  const pictureOf = (wire, { sha256 }) =>
    wire.get(`/api/thumbnail?backup_id=${backup_id}&sha256=${sha256}`);
  const wire = await Wire.to(server);
  assert.equal((await pictureOf(wire, entries[2])).headers['content-type'], 'image/jpeg');
  assert.equal((await pictureOf(wire, entries[1])).status, 404);
  await owner.call('add_member', { name: 'Milo', role: 'child' });
  const child = { member: 'Milo', scopes: 'read,propose' };
  assert.equal((await pictureOf(await Wire.to(server, child), entries[2])).status, 403);
  await (await server.connect(child)).refusal('get_backups');

  const picks = [entries[0].id, entries[2].id];
  proven(
    await approve(
      owner,
      await propose(owner, step('file_restore', { backup_id, run: shown.run, picks })),
    ),
  );
  assert.deepEqual(readTree(photos), { ...before, 'beach.jpg': 'cropped' });
  proven(await agree(owner, 'restore my photos as they were on Sunday'));
  assert.equal(readText(photos, 'beach (restored).jpg'), 'sand and sea');
});
