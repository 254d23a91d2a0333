// When a backup meets trouble, no file is lost and the receipt is not "done-and-proven".
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import {
  corrupt,
  listFiles,
  MIB,
  numberedFiles,
  readText,
  readTree,
  remount,
  unmount,
  writeTree,
} from '../support/files.mjs';
import {
  ask,
  assertHas,
  assertVerdict,
  backUpPhotos,
  perform,
  PHOTOS,
  proven,
  serveHousehold,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { obeyingFileModes } from '../support/process.mjs';

const problemPaths = (receipt) => receipt.steps[0].evidence.problems.map(({ path }) => path).sort();

test('a source that has turned empty fails, saying how many files there were', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: numberedFiles(41) });
  proven(await perform(owner, backUpPhotos));
  unmount(photos);
  for (let night = 0; night < 2; night++) {
    const receipt = await perform(owner, backUpPhotos);
    assertVerdict(receipt, 'failed');
    assert.match(receipt.steps[0].summary, /\b41\b/);
  }
  assert.equal(listFiles(copy).length, 41);
});

test('with the disk unplugged nothing is written, and plugging it in finishes the job', async (t) => {
  const { owner, disk } = await serveHousehold(t);
  proven(await perform(owner, backUpPhotos));
  unmount(disk);
  const receipt = await perform(owner, backUpPhotos);
  assertVerdict(receipt, 'failed');
  assert.match(receipt.speech, /disk/i);
  assert.deepEqual(fs.readdirSync(disk), []);

  remount(disk);
  assert.equal(proven(await perform(owner, backUpPhotos)).copied, 0);
});

test('another disk of the same name is not written to, unless it is declared new', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', PHOTOS);
  await home.json(['backup', photos, 'usb']);
  await home.json(['backup', home.folder('Music', { 'song.mp3': 'a tune' }), 'other']);
  fs.renameSync(home.path('usb'), home.path('away'));
  fs.renameSync(home.path('other'), home.path('usb'));
  assertVerdict(await home.json(['backup', photos, 'usb'], { code: 1 }), 'failed');
  assert.deepEqual(listFiles(home.path('usb')), ['song.mp3']);

  unmount(home.path('usb'));
  assertVerdict(await home.json(['backup', photos, 'usb'], { code: 1 }), 'failed');
  assert.equal(proven(await home.json(['backup', photos, 'usb', '--new-disk'])).copied, 2);
});

for (const unreadable of ['beach.jpg', '2024']) {
  test(`an unreadable ${unreadable} fails the backup by name, and the rest is copied`, async (t) => {
    const { owner, photos, copy } = await serveHousehold(t, { wrapper: obeyingFileModes });
    fs.chmodSync(join(photos, unreadable), 0);
    const receipt = await perform(owner, backUpPhotos);
    assertVerdict(receipt, 'failed');
    assert.deepEqual(problemPaths(receipt), [unreadable]);
    const readable = Object.keys(PHOTOS).filter((path) => !path.startsWith(unreadable));
    assert.deepEqual(listFiles(copy), readable);
  });
}

test('a destination that cannot be written to fails', async (t) => {
  const { owner, disk } = await serveHousehold(t, { wrapper: obeyingFileModes });
  fs.chmodSync(disk, 0o555);
  assertVerdict(await perform(owner, backUpPhotos), 'failed');
});

test('a full destination keeps the earlier copy, and no partial file', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', { 'film.mov': 'the short cut' });
  const copy = home.path('copy');
  await home.json(['backup', photos, copy]);
  writeTree(photos, { 'film.mov': randomBytes(2 * MIB), 'new.mov': randomBytes(2 * MIB) });

  const wrapper = ['prlimit', `--fsize=${MIB}`];
  assertVerdict(await home.json(['backup', photos, copy], { code: 1, wrapper }), 'failed');
  assert.deepEqual(readTree(copy), { 'film.mov': 'the short cut' });
  assert.deepEqual(listFiles(join(copy, '.kept/partial')), []);

  assert.equal(proven(await home.json(['backup', photos, copy])).copied, 2);
  assert.equal((await home.json(['receipts', 'verify'])).ok, true);
});

test('a file that keeps changing is named as unproven, and keeps its earlier copy', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: { 'film.mov': 'take one' } });
  proven(await perform(owner, backUpPhotos));
  writeTree(photos, PHOTOS);

  const size = 256 * MIB;
  const film = fs.openSync(join(photos, 'film.mov'), 'r+');
  const rewrite = () =>
    [0, size].forEach((at) => fs.writeSync(film, randomBytes(4096), 0, 4096, at));
  rewrite();
  const writer = setInterval(rewrite, 1);
  const receipt = await perform(owner, backUpPhotos).finally(() => {
    clearInterval(writer);
    fs.closeSync(film);
  });

  assertVerdict(receipt, 'done-unverified');
  assertHas(receipt.steps[0].evidence, { unproven: 1, copied: 2 });
  assert.deepEqual(problemPaths(receipt), ['film.mov']);
  assert.deepEqual(readTree(copy), { ...PHOTOS, 'film.mov': 'take one' });

  // Checking what was copied cannot prove what was not.
  const check = await owner.call('check_receipt', { receipt_id: receipt.receipt_id });
  assertVerdict(await owner.settled(check), 'done-unverified');
});

test('"is my backup still good?" reads the disk again, and names the damage', async (t) => {
  const { owner, copy } = await serveHousehold(t, { photos: numberedFiles(4) });
  const { receipt_id } = await perform(owner, backUpPhotos);
  const check = async (args) => owner.settled(await owner.call('check_receipt', args));
  const intact = await check({ receipt_id });
  assertHas(intact, { receipt_id, entry: 'check' });
  assertHas(proven(intact).check, { files: 4, intact: 4 });

  corrupt(join(copy, 'file-1.jpg'));
  fs.rmSync(join(copy, 'file-2.jpg'));
  for (const receipt of [await check(), await ask(owner, 'is my backup still good?')]) {
    assertVerdict(receipt, 'done-unverified');
    assertHas(receipt.steps[0].evidence.check, { files: 4, intact: 2, damaged: 1, missing: 1 });
    assert.deepEqual(problemPaths(receipt), ['file-1.jpg', 'file-2.jpg']);
  }
  assertVerdict(await owner.call('get_receipt', { receipt_id }), 'done-unverified');
  assert.equal(listFiles(copy).length, 3, 'a check copies nothing');
});

test('a check with the disk unplugged proves nothing, and can be tried again', async (t) => {
  const { owner, disk } = await serveHousehold(t);
  await perform(owner, backUpPhotos);
  const check = async () => owner.settled(await owner.call('check_receipt'));
  unmount(disk);
  assertVerdict(await check(), 'done-unverified');
  remount(disk);
  proven(await check());
});

test('a check never turns a failed backup into a proven one', async (t) => {
  const { owner, photos } = await serveHousehold(t, { wrapper: obeyingFileModes });
  fs.chmodSync(join(photos, 'beach.jpg'), 0);
  const { receipt_id } = await perform(owner, backUpPhotos);
  await owner.mcp.callTool({ name: 'check_receipt', arguments: { receipt_id } });
  assertVerdict(await owner.settled({ receipt_id }), 'failed');
});

test('the next backup mends a corrupt copy, and keeps the damaged bytes', async (t) => {
  const { owner, copy } = await serveHousehold(t);
  await perform(owner, backUpPhotos);
  corrupt(join(copy, 'beach.jpg'));
  const damaged = readText(copy, 'beach.jpg');
  fs.rmSync(join(copy, '2024'), { recursive: true });

  assertHas(proven(await perform(owner, backUpPhotos)), { copied: 2, older_versions_kept: 1 });
  assert.deepEqual(readTree(copy), PHOTOS);
  assert.deepEqual(Object.values(readTree(join(copy, '.kept/versions'))), [damaged]);
});
