// "Still good" on every disk, mending, the guard against mass changes, and room.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import {
  agree,
  attentionOf,
  backUpTo,
  backUpToTwoDisks,
  restoreElsewhere,
  withFaults,
} from '../support/backups.mjs';
import { fakeClock } from '../support/clock.mjs';
import {
  corrupt,
  listFiles,
  MIB,
  numberedFiles,
  readText,
  readTree,
  remount,
  unmount,
  writeSparseFile,
  writeTree,
} from '../support/files.mjs';
import {
  approve,
  ask,
  assertHas,
  assertVerdict,
  backUpPhotos,
  perform,
  PHOTOS,
  propose,
  proven,
  serveHousehold,
  step,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { obeyingFileModes } from '../support/process.mjs';
import { until } from '../support/until.mjs';

const STILL_GOOD = 'is my backup still good?';

test('files that have gone are counted, and their only copies are checked', async (t) => {
  const { owner, photos, copy } = await serveHousehold(t, { photos: numberedFiles(100) });
  const { receipt_id } = await perform(owner, backUpPhotos);
  for (let n = 0; n < 20; n++) fs.rmSync(join(photos, `file-${n}.jpg`));
  assert.match((await perform(owner, backUpPhotos)).speech, /20 files have gone/);

  corrupt(join(copy, 'file-3.jpg'));
  const receipt = await ask(owner, STILL_GOOD);
  assertVerdict(receipt, 'done-unverified');
  assert.match(receipt.steps[0].summary, /file-3\.jpg/);
  assertVerdict(
    await owner.settled(await owner.call('check_receipt', { receipt_id })),
    'done-unverified',
  );

  // No later backup makes it well, until an adult gives that file up.
  proven(await perform(owner, backUpPhotos));
  assert.match(await attentionOf(owner), /file 3/);
  const [{ backup_id }] = (await owner.call('get_backups')).backups;
  proven(
    await approve(
      owner,
      await propose(owner, step('forget_backup', { backup_id, only_damaged: true })),
    ),
  );
  proven(await ask(owner, STILL_GOOD));
  assert.doesNotMatch(await attentionOf(owner), /file 3/);
});

test('each disk is checked or named as not checked, and one mends the other', async (t) => {
  const household = await serveHousehold(t);
  const { home, owner, photos, copy } = household;
  const older = await backUpToTwoDisks(household);
  corrupt(join(older, 'beach.jpg'));
  const found = await ask(owner, STILL_GOOD);
  assertVerdict(found, 'done-unverified');
  assert.match(found.speech, /Photos on Spare.*mended/);
  assert.deepEqual(readTree(older), PHOTOS);
  assert.equal(
    (await owner.settled(await owner.call('check_receipt'))).steps.filter(
      ({ verified }) => verified,
    ).length,
    2,
  );

  unmount(home.path('Spare'));
  const away = await ask(owner, STILL_GOOD);
  assertVerdict(away, 'done-unverified');
  assert.match(away.speech, /couldn't check.*Spare.*last checked today/);
  const { folders } = await owner.call('get_household');
  assert.deepEqual(
    folders.filter(({ available }) => !available).map(({ name }) => name),
    ['Spare'],
  );

  remount(home.path('Spare'));

  corrupt(join(copy, 'beach.jpg'));
  fs.rmSync(join(photos, 'beach.jpg'));
  proven(await agree(owner, 'restore beach'));
  assert.deepEqual(readTree(photos), PHOTOS);

  const { backups } = await owner.call('get_backups');
  const { backup_id } = backups.find(({ disk }) => disk === 'Spare');
  proven(await approve(owner, await propose(owner, step('forget_backup', { backup_id }))));
  assert.equal((await owner.call('get_backups')).backups.length, 1);
  assert.deepEqual(readTree(older), PHOTOS);
});

test('one unreadable file leaves the other fifty to be checked', async (t) => {
  const { owner, photos } = await serveHousehold(t, {
    photos: numberedFiles(51),
    wrapper: obeyingFileModes,
  });
  fs.chmodSync(join(photos, 'file-0.jpg'), 0);
  assertVerdict(await perform(owner, backUpPhotos), 'failed');
  const receipt = await ask(owner, STILL_GOOD);
  assertHas(proven(receipt).check, { files: 50, percent_read: 100 });
  assert.match(receipt.speech, /did not finish/);
});

test('a check that is stopped says so, and not what the last one said', async (t) => {
  const { owner, photos } = await serveHousehold(t);
  writeSparseFile(join(photos, 'film.mov'), 400 * MIB);
  const { receipt_id } = await perform(owner, backUpPhotos);
  await owner.call('check_receipt', { receipt_id, wait_ms: 0 });
  const stopped = await owner.settled(await owner.call('stop_work', { receipt_id }));
  assertVerdict(stopped, 'done-unverified');
  assert.match(stopped.speech, /^Stopped/);
});

for (const [harm, ruin] of Object.entries({
  overwritten: (path) => fs.writeFileSync(path, randomBytes(32)),
  emptied: (path) => fs.truncateSync(path),
  deleted: (path) => fs.rmSync(path),
})) {
  test(`when every file is ${harm}, new ones are copied, the good ones stay, and an adult is asked`, async (t) => {
    const { owner, photos, copy } = await serveHousehold(t, { photos: numberedFiles(30) });
    proven(await perform(owner, backUpPhotos));
    const good = { ...readTree(photos), 'new.jpg': 'fresh' };
    for (const path of listFiles(photos)) ruin(join(photos, path));
    writeTree(photos, { 'new.jpg': 'fresh' });
    for (let night = 0; night < 2; night++) {
      const receipt = await perform(owner, backUpPhotos);
      assertVerdict(receipt, 'done-unverified');
      assert.match(receipt.speech, /30 files/);
    }
    assert.deepEqual(readTree(copy), good);
    assert.match(await attentionOf(owner), /30 files.*at once/);
    const { plans } = await owner.call('list_plans');
    assert.equal(plans.length, 1);

    if (harm === 'deleted') {
      assertHas(proven(await approve(owner, plans[0])), { gone: 30, held: 0 });
    } else {
      proven(await agree(owner, 'restore my photos and replace what is there'));
      for (const [path, bytes] of Object.entries(good)) assert.equal(readText(photos, path), bytes);
      await until('the alarm to end', async () => (await attentionOf(owner)) === '', {
        everyMs: 25,
      });
    }
    assert.deepEqual((await owner.call('list_plans')).plans, []);
    assert.equal(await attentionOf(owner), '');
  });
}

test('touching every file is no alarm, and the shell can accept one that is', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', numberedFiles(30));
  await home.json(['backup', photos, 'copy']);
  for (const path of listFiles(photos)) fs.chmodSync(join(photos, path), 0o600);
  assertHas(proven(await home.json(['backup', photos, 'copy'])), { reread: 30, held: 0 });

  writeTree(photos, numberedFiles(30, { bytes: 5 }));
  assert.match((await home.run(['backup', photos, 'copy'])).stdout, /--accept-changes/);
  proven(await home.json(['backup', photos, 'copy', '--accept-changes']));
  assert.deepEqual(await restoreElsewhere(t, home.path('copy')), readTree(photos));
});

test('a disk that is filling is warned of weeks ahead, and what fits is still copied', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos');
  const night = (free, code) => {
    writeTree(photos, { 'mail.pst': randomBytes(MIB) });
    return home.json(['backup', photos, 'copy'], { code, ...withFaults(home, { free }) });
  };
  await night(22 * MIB, 0);
  assert.match((await night(21 * MIB, 0)).steps[0].summary, /full in about 3 weeks/);
  const today = await home.call('get_today', {}, withFaults(home, { free: 20 * MIB }));
  assert.match(today.speech, /will be full in about/);

  writeTree(photos, { 'zoo.jpg': 'small' });
  const full = await night(MIB, 1);
  assert.match(full.speech, /disk is full/);
  assert.equal(readText(home.path('copy/zoo.jpg')), 'small');
});

test('thinning is a rule that an adult approves, and never takes a last copy', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', { 'gone.txt': 'only ever this', 'hurt.txt': 'old' });
  const setClock = fakeClock(home, 'UTC', '2026-03-01 12:00');
  const server = await home.serve({ allow: [photos, home.folder('Backup')] });
  const owner = await server.connect();
  const night = async (day, draft) => {
    setClock(`${day} 12:00`);
    writeTree(photos, { 'notes.txt': draft });
    return proven(await perform(owner, backUpTo('Backup')));
  };
  await night('2026-03-05', 'one');
  fs.rmSync(join(photos, 'gone.txt'));
  writeTree(photos, { 'hurt.txt': 'newer' });
  for (const day of [6, 7, 8, 9]) await night(`2026-03-0${day}`, `draft of the ${day}th`);
  const copy = home.path('Backup/Photos');
  corrupt(join(copy, 'hurt.txt'));

  const plan = await propose(owner, step('thin_backup', { keep_days: 2 }));
  assert.equal(proven(await approve(owner, plan)).removed, 3);
  const versions = () => Object.values(readTree(join(copy, '.kept/versions'))).sort();
  assert.deepEqual(versions(), ['draft of the 8th', 'old']);
  assert.equal(readText(copy, 'gone.txt'), 'only ever this');

  // A clock that leaps ahead makes nothing old.
  assert.equal((await night('2037-01-01', 'from the future')).thinned, 1);
  assert.ok(versions().includes('draft of the 9th'));
  proven(await ask(owner, STILL_GOOD));
  const [rule] = (await owner.call('get_access')).rules.filter(({ summary }) =>
    /^Thin/.test(summary),
  );
  await owner.call('revoke_rule', { rule_id: rule.rule_id });
  assert.equal((await night('2026-03-11', 'later')).thinned, 0);
  assert.match(
    (await owner.call('run_task', { task: 'thin out old versions of my photos' })).speech,
    /thin.*Photos/,
  );
});
