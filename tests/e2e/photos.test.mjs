// Photos from a phone, finding duplicates, and tidying that keeps what belongs together.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { agree } from '../support/backups.mjs';
import { listFiles, MIB, numberedFiles, readTree, sha256, writeTree } from '../support/files.mjs';
import {
  approve,
  ask,
  assertHas,
  assertVerdict,
  DOWNLOADS,
  PHOTOS,
  proven,
  serveHousehold,
} from '../support/household.mjs';
import { Wire } from '../support/wire.mjs';

const RAW = { 'content-type': 'application/octet-stream' };

test('picked photos stream into a folder, and those already there are skipped', async (t) => {
  const { server, owner, photos } = await serveHousehold(t);
  const wire = await Wire.to(server);
  const film = randomBytes(9 * MIB);
  const picked = [
    ['IMG_1.MOV', film],
    ['IMG_2.JPG', 'seven candles'],
    ['beach.jpg', 'another beach'],
    ['IMG_3.MOV', film],
  ];
  const begin = (folder, from = wire) =>
    from.send('POST', '/api/uploads', {
      folder,
      sizes: [...picked.map(([, bytes]) => bytes.length), 12],
    });
  const { upload_id, sizes_there } = (await begin('Photos')).json;
  assert.deepEqual(sizes_there, [12, 13]);
  const post = (verb, query, ...rest) =>
    wire.send('POST', `/api/uploads/${upload_id}/${verb}?${new URLSearchParams(query)}`, ...rest);
  const send = (name, bytes, claimed = bytes.length) =>
    post('file', { name, bytes: claimed, modified: 1e12 }, Buffer.from(bytes), RAW);

  const landed = [];
  for (const [name, bytes] of picked) landed.push((await send(name, bytes)).json);
  assert.deepEqual(
    landed.map(({ status, path }) => `${status} ${path}`),
    [
      'added IMG_1.MOV',
      'already_there 2024/birthday.jpg',
      'added beach (2).jpg',
      'already_there IMG_1.MOV',
    ],
  );
  assert.equal(
    (await post('known', { name: 'IMG_4.JPG', bytes: 12 }, { sha256: sha256('sand and sea') })).json
      .is_there,
    true,
  );
  for (const name of ['../out.jpg', '.profile', ''])
    assert.equal((await send(name, 'x')).status, 400);
  assert.match((await send('cut.jpg', 'half', 8)).json.message, /Only part/);

  assertHas(proven(await owner.settled((await post('end', {}, {})).json)), {
    added: 2,
    already_there: 3,
  });
  assert.deepEqual(
    listFiles(photos),
    [...Object.keys(PHOTOS), 'IMG_1.MOV', 'beach (2).jpg'].sort(),
  );
  assert.equal(fs.statSync(join(photos, 'IMG_1.MOV')).mtimeMs, 1e12);
  assert.equal((await send('late.jpg', 'x')).status, 404);

  const unfinished = (await begin('Photos')).json;
  assertVerdict(
    await owner.settled(
      (await wire.send('POST', `/api/uploads/${unfinished.upload_id}/end`, {})).json,
    ),
    'failed',
  );
  await owner.call('add_member', { name: 'Milo', role: 'child' });
  assert.equal(
    (await begin('Photos', await Wire.to(server, { member: 'Milo', scopes: 'read,propose' })))
      .status,
    403,
  );
  assert.deepEqual([(await begin('/etc')).status, (await begin('Backup')).status], [403, 400]);
});

test('"find duplicates" lists files of the same content, and changes nothing', async (t) => {
  const { owner, photos } = await serveHousehold(t, {
    photos: {
      ...PHOTOS,
      'copy of beach.jpg': 'sand and sea',
      'near.jpg': 'sand and sky',
      'kitten.jpg': 'a cat',
      a: '',
      b: '',
    },
  });
  fs.linkSync(join(photos, 'near.jpg'), join(photos, 'same file.jpg'));
  const groupsOf = async (task) =>
    proven(await ask(owner, task)).entries.map(({ group, path }) => `${group} ${path}`);
  const beaches = ['1 Photos/beach.jpg', '1 Photos/copy of beach.jpg'];
  assert.deepEqual(await groupsOf('are there any duplicate photos?'), beaches);
  assert.deepEqual(await groupsOf('Find duplicates'), [
    ...beaches,
    '2 Downloads/cat.jpg',
    '2 Photos/kitten.jpg',
  ]);
  assert.match((await ask(owner, 'find duplicates in Downloads')).speech, /no duplicates/);
  for (const task of ['delete the duplicates in Photos', 'find duplicates in Taxes'])
    assertVerdict(await ask(owner, task), 'failed');
  assert.equal(listFiles(photos).length, 8);
});

/** The least of a JPEG that says when it was taken. */
function takenOn(time) {
  const directory = (tag, type, count, offset) => `0001${tag}${type}${count}${offset}00000000`;
  const tiff = `4d4d002a00000008${directory('8769', '0004', '00000001', '0000001a')}${directory('9003', '0002', '00000014', '0000002c')}`;
  return Buffer.concat([
    Buffer.from(`ffd8ffe10048457869660000${tiff}`, 'hex'),
    Buffer.from(`${time}\0`),
    Buffer.from('ffd9', 'hex'),
  ]);
}

test('a tidy-up keeps companions together, and goes by the day a photo was taken', async (t) => {
  const names = [
    'IMG_4410.HEIC',
    'IMG_4410.MOV',
    'IMG_4410.AAE',
    'DSC_1.NEF',
    'DSC_1.NEF.xmp',
    'film.mkv',
    'film.en.srt',
    'clip.mov',
  ];
  const { owner, downloads, photos } = await serveHousehold(t, {
    downloads: Object.fromEntries([...names, 'Images/IMG_4410.HEIC'].map((name) => [name, name])),
    photos: { 'beach.jpg': takenOn('2024:07:14 16:20:00'), 'beach.xmp': 'edits' },
  });
  proven(await agree(owner, 'tidy Downloads'));
  assert.deepEqual(listFiles(downloads), [
    ...[
      'DSC_1.NEF',
      'DSC_1.NEF.xmp',
      'IMG_4410 (2).AAE',
      'IMG_4410 (2).HEIC',
      'IMG_4410 (2).MOV',
      'IMG_4410.HEIC',
    ].map((name) => `Images/${name}`),
    ...['clip.mov', 'film.en.srt', 'film.mkv'].map((name) => `Videos/${name}`),
  ]);
  assert.match((await ask(owner, 'tidy Downloads')).speech, /already tidy/);

  const made = ['-metadata', 'creation_time=2023-02-10T12:00:00Z', join(photos, 'snow.mp4')];
  execFileSync('ffmpeg', [
    '-v',
    'error',
    '-f',
    'lavfi',
    '-i',
    'testsrc=size=32x32',
    '-frames:v',
    '1',
    '-c:v',
    'mpeg4',
    ...made,
  ]);
  proven(await agree(owner, 'tidy Photos by date'));
  assert.deepEqual(listFiles(photos), [
    '2023-02/snow.mp4',
    '2024-07/beach.jpg',
    '2024-07/beach.xmp',
  ]);
});

test('an undo that left a file can be asked for again, and the tidy-up then reads as undone', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const { receipt_id } = await agree(owner, 'tidy Downloads');
  writeTree(downloads, { 'cat.jpg': 'another cat' });
  proven(await agree(owner, 'undo the tidy-up'));
  fs.rmSync(join(downloads, 'cat.jpg'));
  proven(await agree(owner, 'undo the tidy-up'));
  assert.deepEqual(readTree(downloads), DOWNLOADS);
  const checked = await owner.settled(await owner.call('check_receipt', { receipt_id }));
  assert.match(proven(checked) && checked.steps[0].summary, /^Undone/);
  assert.match(await owner.refusal('undo_action'), /nothing to undo/);
});

test('a folder too big to list first is tidied on its terms, and can be undone', async (t) => {
  const { owner, downloads } = await serveHousehold(t, {
    downloads: numberedFiles(5001, { bytes: 1 }),
  });
  const before = listFiles(downloads);
  const plan = await owner.call('run_task', { task: 'tidy Downloads' });
  assert.match(plan.actions[0].summary, /over 5000/);
  assert.equal(proven(await approve(owner, plan)).moved, 5001);
  assert.equal(proven(await agree(owner, 'undo the tidy-up')).moved, 5001);
  assert.deepEqual(listFiles(downloads), before);
});
