// The catalogue on the disk: every run is a point in time, which any computer can restore.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { bytesOnDisk, pagesOf, restoreElsewhere, withFaults, within } from '../support/backups.mjs';
import { fakeClock } from '../support/clock.mjs';
import {
  corrupt,
  listFiles,
  MIB,
  numberedFiles,
  readText,
  readTree,
  setModified,
  writeSparseFile,
  writeTree,
} from '../support/files.mjs';
import { assertHas, assertVerdict, PHOTOS, proven } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';

function withPhotos(t, files = PHOTOS) {
  const home = Home.create(t);
  const photos = home.folder('Photos', files);
  const backUp = async (...flags) => proven(await home.json(['backup', photos, 'copy', ...flags]));
  return { home, photos, copy: home.path('copy'), backUp };
}

test('a new computer restores any day, or a part of it, from the disk alone', async (t) => {
  const { home, photos, copy, backUp } = withPhotos(t);
  const setClock = fakeClock(home, 'UTC', '2026-03-01 23:50');
  await backUp();
  setClock('2026-03-02 01:30');
  fs.renameSync(join(photos, '2024'), join(photos, 'Zoë'.normalize('NFD')));
  writeTree(photos, { 'beach.jpg': 'cropped', 'new.jpg': 'fresh' });
  await backUp();
  const second = readTree(photos);
  setClock('2026-03-05 01:30');
  fs.rmSync(join(photos, 'new.jpg'));
  await backUp();

  assert.deepEqual(await restoreElsewhere(t, copy), readTree(photos));
  assert.deepEqual(await restoreElsewhere(t, copy, '--as-of', '2026-03-01'), PHOTOS);
  assert.deepEqual(await restoreElsewhere(t, copy, '--as-of', '2026-03-02T01:29'), PHOTOS);
  assert.deepEqual(await restoreElsewhere(t, copy, '--as-of', '2026-03-04'), second);
  assert.deepEqual(await restoreElsewhere(t, copy, '--path', 'Zoë/'), {
    'birthday.jpg': 'seven candles',
  });
  assert.deepEqual(await restoreElsewhere(t, copy, '--path', 'new.jpg'), { 'new.jpg': 'fresh' });

  const early = await home.json(['restore', copy, 'out', '--as-of', '2026-02-01'], { code: 1 });
  assert.match(early.steps[0].summary, /first was on 2026-03-01/);
  for (const [flags, cause] of [
    [[copy, 'out', '--as-of', 'March'], /--as-of/],
    [[copy, 'out', '--path', '../Photos'], /nothing at/],
    [[copy, join(copy, 'out')], /inside the backup/],
    [[home.root, 'out'], /not a backup.*copy/],
  ]) {
    assert.match((await home.json(['restore', ...flags], { code: 2 })).error, cause);
  }
  assert.ok(!fs.existsSync(home.path('out')));
});

test('the order of runs owes nothing to a clock that was wrong', async (t) => {
  const { home, photos, copy, backUp } = withPhotos(t, {});
  const setClock = fakeClock(home, 'UTC', '2026-03-01 12:00');
  for (const [time, draft] of [
    ['2037-01-01 12:00', 'one'],
    ['2026-03-02 12:00', 'two'],
    ['2026-03-03 12:00', 'three'],
    ['1980-01-01 00:00', 'four'],
    ['2026-03-05 12:00', 'five'],
  ]) {
    setClock(time);
    writeTree(photos, { 'essay.txt': draft });
    await backUp();
  }
  const essay = async (...flags) => (await restoreElsewhere(t, copy, ...flags))['essay.txt'];
  assert.equal(await essay(), 'five');
  assert.equal(await essay('--as-of', '2026-03-02'), 'two');
  assert.equal(await essay('--as-of', '2026-03-03'), 'three');
});

test('links, empty folders, times, modes and odd names come back as they were', async (t) => {
  const deep = `${'d/'.repeat(230)}far.txt`;
  const { home, photos, copy, backUp } = withPhotos(t, { ...PHOTOS, [deep]: 'a long way down' });
  fs.writeFileSync(Buffer.from(`${photos}/\xff\n`, 'latin1'), 'odd');
  fs.mkdirSync(join(photos, 'private'), { mode: 0o700 });
  fs.symlinkSync('../elsewhere', join(photos, '2024/link'));
  fs.chmodSync(join(photos, 'beach.jpg'), 0o400);
  setModified(join(photos, 'beach.jpg'), '1969-07-20T20:17:40.500Z');
  await backUp();
  proven(await home.json(['restore', copy, 'out']));
  const listing = (folder) =>
    execFileSync(
      'sh',
      ['-c', "find . -mindepth 1 -printf '%p %y %m %l' -not -type l -printf ' %T@' | sort"],
      { cwd: folder },
    );
  const sorted = (folder) => String(listing(folder)).split('./').sort();
  assert.deepEqual(sorted(home.path('out')), sorted(photos));
});

test('a renamed folder, hard links and holes cost no second copy, and none on the way back', async (t) => {
  const { home, photos, copy, backUp } = withPhotos(
    t,
    within('Holiday', numberedFiles(40, { bytes: 50_000 })),
  );
  writeSparseFile(join(photos, 'disk.img'), 64 * MIB);
  writeTree(photos, { 'film.mov': randomBytes(MIB) });
  for (let n = 0; n < 20; n++) fs.linkSync(join(photos, 'film.mov'), join(photos, `link-${n}.mov`));
  await backUp();
  const before = bytesOnDisk(copy);
  assert.ok(before < 4 * MIB);

  fs.renameSync(join(photos, 'Holiday'), join(photos, 'Wales 2025'));
  fs.linkSync(join(photos, 'film.mov'), join(photos, 'another.mov'));
  assertHas(await backUp(), { moved: 40, gone: 0, bytes_copied: 0 });
  assert.ok(bytesOnDisk(copy) < before + 100_000);
  assert.deepEqual(listFiles(copy), listFiles(photos));
  await backUp();
  assertHas(await backUp(), { reread: 0, carried_over: 63 });

  proven(await home.json(['restore', copy, 'out']));
  assert.ok(bytesOnDisk(home.path('out')) < 4 * MIB);
  assert.deepEqual(Object.keys(await restoreElsewhere(t, copy, '--path', 'Wales 2025')).length, 40);
});

test('a night stores what changed, and its receipt still lists every file', async (t) => {
  const { home, photos, copy, backUp } = withPhotos(t, numberedFiles(300));
  await backUp();
  writeTree(photos, { 'new.jpg': 'fresh' });
  const receipt = await home.json(['backup', photos, copy]);
  assert.equal(proven(receipt).entries_total, 1);
  assert.ok(fs.statSync(pagesOf(copy).at(-1)).size < 1500);

  // The index is only a shortcut: the disk gives the same list.
  fs.rmSync(home.path('data/catalogues'), { recursive: true });
  assert.equal((await home.run(['receipts', 'export', receipt.receipt_id, 'export'])).code, 0);
  const list = home.path('export/manifests', proven(receipt).manifests.files.sha256);
  assert.equal(readText(list).split('\n').length - 1, 301);
  execFileSync('sha256sum', ['--check', '--strict', '--quiet', list], { cwd: copy });
  assertHas(await backUp(), { copied: 0, gone: 0 });
});

test('a damaged index is made again from the disk', async (t) => {
  const { home, backUp } = withPhotos(t, numberedFiles(200));
  await backUp();
  const index = home.path('data/catalogues', listFiles(home.path('data/catalogues'))[0]);
  const bytes = fs.readFileSync(index);
  fs.writeFileSync(index, bytes.fill(0xee, bytes.length / 2));
  assertHas(await backUp(), { files: 200, copied: 0, run: 2 });
});

test('two phones that share a destination are kept apart, and a moved folder carries on', async (t) => {
  const home = Home.create(t);
  const phones = ['Ann', 'Ben'].map((name) => home.folder(name, { 'IMG_0000.JPG': `by ${name}` }));
  for (const phone of [...phones, ...phones]) {
    assert.equal(proven(await home.json(['backup', phone, 'copy'])).older_versions_kept, 0);
  }
  assert.deepEqual(readTree(home.path('copy'))['IMG_0000.JPG'], 'by Ann');
  assert.deepEqual(await restoreElsewhere(t, home.path('copy/From Ben')), readTree(phones[1]));

  fs.renameSync(phones[0], home.path('Anna'));
  assertHas(proven(await home.json(['backup', 'Anna', 'copy'])), {
    dest_dir: home.path('copy'),
    copied: 0,
  });
});

test('a restore overwrites only when told to, keeps what it replaces, and can be run again', async (t) => {
  const { home, photos, copy, backUp } = withPhotos(t);
  await backUp();
  writeTree(photos, { 'beach.jpg': 'mine' });
  for (let run = 0; run < 2; run++) proven(await home.json(['restore', copy, photos]));
  assert.deepEqual(readTree(photos), {
    ...PHOTOS,
    'beach.jpg': 'mine',
    'beach (restored).jpg': 'sand and sea',
  });

  assertHas(proven(await home.json(['restore', copy, photos, '--replace'])), {
    replaced: 1,
    already_there: 1,
  });
  const files = readTree(photos);
  assert.equal(files['beach.jpg'], 'sand and sea');
  assert.equal(files[listFiles(photos).find((path) => path.startsWith('Replaced'))], 'mine');
});

test('a restore that is killed, or meets damage, is never proven in part', async (t) => {
  const { home, photos, copy, backUp } = withPhotos(t, numberedFiles(30));
  await backUp();
  const killed = await home.run(['restore', copy, 'out'], withFaults(home, { killAt: 15 }));
  assert.equal(killed.signal, 'SIGKILL');
  const [cut] = (await home.call('list_receipts')).receipts;
  assertVerdict(cut, 'failed');
  assert.ok(cut.steps[0].can_finish);
  const evidence = proven(await home.json(['restore', copy, 'out']));
  assert.ok(evidence.already_there > 0 && evidence.restored > 0);
  assert.deepEqual(fs.readdirSync(home.path('out')), fs.readdirSync(photos));

  corrupt(join(copy, 'file-7.jpg'));
  const receipt = await home.json(['restore', copy, 'again'], { code: 1 });
  assert.match(receipt.steps[0].summary, /29 of 30.*file-7\.jpg/);
  assert.equal(listFiles(home.path('again')).length, 29);
});

const CATALOGUE_DAMAGE = {
  'a bit of a page is flipped': (pages) => corrupt(pages[0]),
  'the last page is lost': (pages) => fs.rmSync(pages.at(-1)),
  'every page is lost': (pages) => pages.forEach((page) => fs.rmSync(page)),
  'a page leads out of the folder': (pages) =>
    fs.writeFileSync(pages[0], readText(pages[0]).replace('"beach.jpg"', '"../beach.jpg"')),
};
for (const [name, damage] of Object.entries(CATALOGUE_DAMAGE)) {
  test(`when ${name}, nothing is proven until a backup has written it again`, async (t) => {
    const { home, photos, copy, backUp } = withPhotos(t);
    await backUp();
    writeTree(photos, { 'new.jpg': 'fresh' });
    await backUp();
    damage(pagesOf(copy));

    const elsewhere = Home.create(t);
    assert.match(
      (await elsewhere.json(['restore', copy, 'out'], { code: 1 })).speech,
      /catalogue is damaged/,
    );
    assert.equal(readText(elsewhere.path('out/2024/birthday.jpg')), 'seven candles');
    assert.ok(!fs.existsSync(elsewhere.path('beach.jpg')));
    assert.match(
      (await home.call('check_receipt', {}, { code: 1 })).speech,
      /catalogue is damaged/,
    );

    await backUp();
    proven(await home.call('check_receipt'));
    assert.deepEqual(await restoreElsewhere(t, copy), readTree(photos));
  });
}

test('a disk from 0.1.0 is taken up with its old versions, even by a new computer', async (t) => {
  const { home, photos, copy, backUp } = withPhotos(t, {
    'notes.txt': 'third',
    'a/b.jpg': 'a picture',
  });
  fs.cpSync(photos, copy, { recursive: true });
  writeTree(join(copy, '.kept'), {
    destination: `${'1'.repeat(32)}\n`,
    'head.json': '{}',
    'versions/notes.txt/2026-03-02T013000Z.txt': 'first',
    'versions/notes.txt/2026-03-04T013000Z.txt': 'second',
  });
  for (const path of [
    '.kept/destination',
    '.kept/versions/notes.txt/2026-03-02T013000Z.txt',
    'a/b.jpg',
  ]) {
    setModified(join(copy, path), '2026-03-01T01:30Z');
  }
  const on = (day) => restoreElsewhere(t, copy, '--as-of', `2026-03-0${day}`);
  assert.deepEqual(await on(1), { 'notes.txt': 'first', 'a/b.jpg': 'a picture' });
  assert.deepEqual(fs.readdirSync(join(copy, '.kept')), ['destination', 'head.json', 'versions']);

  assertHas(await backUp(), { copied: 0, reread: 2 });
  assert.equal((await on(3))['notes.txt'], 'second');
  assertHas(proven(await home.call('check_receipt')).check, { files: 4, older_versions: 2 });
});
