// file_backup on real files, when nothing goes wrong.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import {
  hashTree,
  listFiles,
  MIB,
  numberedFiles,
  readText,
  readTree,
  setModified,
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
  step,
  taskOf,
} from '../support/household.mjs';
import { until } from '../support/until.mjs';

const backUp = async (owner) => proven(await perform(owner, backUpPhotos));
const olderVersions = (copy) => Object.values(readTree(join(copy, '.kept/versions'))).sort();

test('every file is copied as a plain file, with both hashes on the receipt', async (t) => {
  // Sizes on both sides of a disk block, as the read-back bypasses the cache in whole blocks.
  const sizes = [0, 1, 4095, 4096, 4097, MIB, 3 * MIB + 1];
  const files = Object.fromEntries(sizes.map((size) => [`deep/er/${size}.jpg`, randomBytes(size)]));
  const { owner, photos, copy } = await serveHousehold(t, { photos: { ...files, '.hidden': '' } });
  fs.mkdirSync(join(photos, 'empty'));

  const receipt = await perform(owner, backUpPhotos);
  const evidence = proven(receipt);
  const hashes = hashTree(photos);
  assert.deepEqual(hashTree(copy), hashes);
  assert.ok(fs.statSync(join(copy, 'empty')).isDirectory());
  assertHas(evidence, { files: 8, copied: 8, bytes: sizes.reduce((a, b) => a + b), failed: 0 });
  for (const [path, hash] of Object.entries(hashes)) {
    assertHas(
      evidence.entries.find((entry) => entry.path === path),
      {
        status: 'copied',
        bytes: fs.statSync(join(photos, path)).size,
        source_sha256: hash,
        copy_sha256: hash,
        match: true,
      },
    );
  }
  assert.notDeepEqual(receipt.steps[0].not_proven, []);
  assert.match(evidence.notes.join(), /same (disk|device)/i);
});

test('times are kept, and a private file stays private', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t);
  setModified(join(photos, 'beach.jpg'), '2009-02-13T23:31:30.250Z');
  fs.chmodSync(join(photos, 'beach.jpg'), 0o600);
  await backUp(owner);
  for (const path of Object.keys(PHOTOS)) {
    const [source, copied] = [photos, copy].map((root) => fs.statSync(join(root, path)));
    assert.equal(copied.mtimeMs, source.mtimeMs);
  }
  assert.equal(fs.statSync(join(copy, 'beach.jpg')).mode & 0o777, 0o600);
});

test('the copy is read back from the device, not from the page cache', async (t) => {
  const { home, server, owner } = await serveHousehold(t, {
    photos: { 'film.mov': randomBytes(8 * MIB) },
  });
  const fileSystem = execFileSync('stat', ['--file-system', '--format=%T', home.root]);
  if (!/^(ext|xfs|btrfs)/.test(fileSystem)) return t.skip('the temporary folder is not on a disk');
  const bytesRead = () =>
    Number(/^read_bytes: (\d+)/m.exec(readText(`/proc/${server.process.pid}/io`))[1]);

  const before = bytesRead();
  const evidence = await backUp(owner);
  assert.ok(bytesRead() - before >= 8 * MIB);
  assert.ok(evidence.device_bytes_read >= 8 * MIB);
  assert.ok(evidence.read_back);
});

test('a second backup copies what is new, and counts the rest apart', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t);
  await backUp(owner);
  const untouched = fs.statSync(join(copy, 'beach.jpg'));
  writeTree(photos, { 'new.jpg': 'fresh' });

  const evidence = await backUp(owner);
  assertHas(evidence, { files: 3, copied: 1, bytes_copied: 5, older_versions_kept: 0 });
  assert.equal(evidence.carried_over + evidence.reread, 2);
  assert.equal(fs.statSync(join(copy, 'beach.jpg')).ctimeMs, untouched.ctimeMs);
  assert.deepEqual(readTree(copy), readTree(photos));
});

test('a file is carried over unread only while neither it nor its copy is touched', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: numberedFiles(3) });
  // A file written moments before a backup may be read again, as its times cannot vouch for it.
  const allCarriedOver = async () => (await backUp(owner)).carried_over === 3;
  await until('every file to be carried over', allCarriedOver, { everyMs: 250 });

  fs.chmodSync(join(photos, 'file-0.jpg'), 0o644);
  fs.chmodSync(join(copy, 'file-1.jpg'), 0o644);
  const evidence = await backUp(owner);
  assertHas(evidence, { carried_over: 1, reread: 2, copied: 0, older_versions_kept: 0 });
  assert.deepEqual(evidence.entries.map(({ path }) => path).sort(), ['file-0.jpg', 'file-1.jpg']);
});

test('nothing is ever deleted: removed files stay, and replaced ones become versions', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t);
  await backUp(owner);
  fs.rmSync(join(photos, '2024'), { recursive: true });
  writeTree(copy, { 'stranger.txt': 'put here by hand' });
  for (const edit of ['first edit', 'second edit']) {
    writeTree(photos, { 'beach.jpg': edit });
    assertHas(await backUp(owner), { copied: 1, older_versions_kept: 1 });
  }

  assert.deepEqual(readTree(copy), {
    ...PHOTOS,
    'beach.jpg': 'second edit',
    'stranger.txt': 'put here by hand',
  });
  assert.deepEqual(olderVersions(copy), ['first edit', PHOTOS['beach.jpg']]);
});

test('an edit that keeps the size and the time is still copied', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: {} });
  for (const text of ['AAAA', 'BBBB', 'CCCC']) {
    writeTree(photos, { a: text });
    setModified(join(photos, 'a'), '2020-01-01');
    assert.equal((await backUp(owner)).copied, 1);
    assert.equal(readText(copy, 'a'), text);
  }
  assert.deepEqual(olderVersions(copy), ['AAAA', 'BBBB']);
});

test('a file that became a folder, and the reverse, lose nothing', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: { a: 'one', 'b/c': 'two' } });
  await backUp(owner);
  for (const name of ['a', 'b']) fs.rmSync(join(photos, name), { recursive: true });
  writeTree(photos, { 'a/d': 'three', b: 'four' });
  await backUp(owner);
  assert.deepEqual(readTree(copy), readTree(photos));
  assert.deepEqual(olderVersions(copy), ['one', 'two']);
});

test('names that are not UTF-8, or hold a line break, are all copied', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: {} });
  const names = ['\xfe', '\xff', 'a\nb', 'back\\slash', '"quoted"', '-rf', 'x'.repeat(255)];
  const inside = (root, name) =>
    Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
  for (const name of names) fs.writeFileSync(inside(photos, name), name);

  const { copied, entries } = await backUp(owner);
  assert.equal(copied, names.length);
  for (const name of names) assert.equal(fs.readFileSync(inside(copy, name), 'utf8'), name);
  assert.deepEqual(entries.flatMap((entry) => entry.path_base64 ?? []).sort(), ['/g==', '/w==']);
  assert.equal((await backUp(owner)).copied, 0);
});

test('a pipe is named and passed over, and a link is recorded, never followed', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t);
  execFileSync('mkfifo', [join(photos, 'pipe')]);
  fs.symlinkSync('.', join(photos, 'loop'));

  const evidence = await backUp(owner);
  assertHas(evidence, { copied: 2, skipped: 1, links: 1 });
  const statusOf = (name) => evidence.entries.find(({ path }) => path === name).status;
  assert.deepEqual([statusOf('pipe'), statusOf('loop')], ['skipped', 'link']);
  assert.deepEqual(readTree(copy), PHOTOS);
});

test('folders that overlap are refused before anything is written', async (t) => {
  const { owner, photos } = await serveHousehold(t);
  for (const [source_dir, dest_dir] of [
    ['Photos', 'Photos'],
    ['Photos', 'Photos/copy'],
    ['Photos/2024', 'Photos'],
  ]) {
    await owner.refusal('run_task', taskOf(step('file_backup', { source_dir, dest_dir })));
  }
  assert.deepEqual(fs.readdirSync(photos).sort(), ['2024', 'beach.jpg']);
  assert.deepEqual(listFiles(photos), Object.keys(PHOTOS).sort());
});

test('a backup can itself be backed up', async (t) => {
  const { home, owner, copy } = await serveHousehold(t);
  await backUp(owner);
  for (let run = 0; run < 2; run++) proven(await home.json(['backup', copy, 'second copy']));
  const copied = Object.entries(readTree(home.path('second copy')));
  const isFirstBackupsOwn = ([path]) => path.startsWith('.kept~');
  assert.deepEqual(Object.fromEntries(copied.filter((file) => !isFirstBackupsOwn(file))), PHOTOS);
  // It holds the older versions, so it is copied too, under a name that is free.
  assert.ok(copied.some(isFirstBackupsOwn));
});

test('two backups of one folder at the same moment do not trip over each other', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: numberedFiles(300) });
  const [first, second] = await Promise.all([backUp(owner), backUp(owner)]);
  assert.equal(first.older_versions_kept + second.older_versions_kept, 0);
  assert.deepEqual(hashTree(copy), hashTree(photos));
});

test('a result holds the first page of evidence, and the rest is paged', async (t) => {
  const { owner, photos } = await serveHousehold(t, { photos: numberedFiles(130) });
  const evidence = await backUp(owner);
  assert.deepEqual([evidence.entries.length, evidence.entries_total], [50, 130]);
  const paths = (await owner.allEntries(evidence)).map(({ path }) => path);
  assert.deepEqual(paths.sort(), listFiles(photos));
  const page = await owner.call('get_page', { cursor: evidence.next_cursor, limit: 7 });
  assert.equal(page.entries.length, 7);
});

test('"is my backup still good?" covers every folder that is backed up', async (t) => {
  const { owner, copy } = await serveHousehold(t);
  proven(await ask(owner, 'back up Photos'));
  proven(await ask(owner, 'back up Downloads'));
  assert.equal((await ask(owner, 'is my backup still good?')).steps.length, 2);

  writeTree(copy, { 'beach.jpg': 'rotten' });
  const receipt = await ask(owner, 'is my backup still good?');
  assertVerdict(receipt, 'done-unverified');
  assert.match(receipt.speech, /Photos/);
  assert.match(receipt.steps.find(({ verified }) => !verified).summary, /beach\.jpg/);
});

test('a backup to a disk carries on in the same folder after a rename in Kept', async (t) => {
  const { owner, photos, disk } = await serveHousehold(t);
  const toDisk = { action: 'file_backup', args: { source_dir: photos, disk } };
  proven(await perform(owner, toDisk));
  await owner.call('grant_folder', { path: photos, name: 'Family pictures' });
  assert.equal(proven(await perform(owner, toDisk)).copied, 0);
});
