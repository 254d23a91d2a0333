// Restores where the newest backup is not simply the one that is wanted.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import {
  agree,
  attentionOf,
  backUpTo,
  backUpToTwoDisks,
  pagesOf,
  restoreElsewhere,
  withFaults,
  within,
} from '../support/backups.mjs';
import { fakeClock } from '../support/clock.mjs';
import {
  corrupt,
  listFiles,
  numberedFiles,
  readText,
  readTree,
  writeTree,
} from '../support/files.mjs';
import {
  approve,
  ask,
  assertVerdict,
  perform,
  propose,
  proven,
  serveHousehold,
  step,
  taskOf,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';

const STILL_GOOD = 'is my backup still good?';
const remove = (...path) => fs.rmSync(join(...path), { recursive: true });
const texts = (count, text = 'photo') =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}.jpg`, `${text} ${n}`]));
const backUp = (owner) => perform(owner, backUpTo('Backup'));

test('a disk that came back from months away, and was held, is not taken for the newest', async (t) => {
  const household = await serveHousehold(t, { photos: texts(12, 'January') });
  const { owner, photos } = household;
  await backUpToTwoDisks(household);
  for (const count of [4, 8, 12]) {
    writeTree(photos, texts(count, 'in March'));
    proven(await backUp(owner));
  }
  assertVerdict(await perform(owner, backUpTo('Spare')), 'done-unverified');
  remove(photos);
  proven(await agree(owner, 'restore everything'));
  assert.deepEqual(readTree(photos), texts(12, 'in March'));
});

test('what one disk missed comes from another, and from that disk alone it is named', async (t) => {
  const files = { ...texts(5), 'film.mov': 'x'.repeat(3e6) };
  const { home, server, owner, photos } = await serveHousehold(t, { photos: files });
  await owner.call('grant_folder', { path: home.folder('Spare'), role: 'backup' });
  proven(await backUp(owner));
  await server.stop();
  writeTree(photos, { 'newer.jpg': 'newer' });
  await home.run(
    ['call', 'run_task', JSON.stringify(taskOf(backUpTo('Spare')))],
    withFaults(home, { free: 2e6 }),
  );
  remove(photos);
  proven(await agree(await (await home.serve()).connect(), 'restore everything'));
  assert.deepEqual(readTree(photos), { ...files, 'newer.jpg': 'newer' });

  const alone = await Home.create(t).json(['restore', home.path('Spare/Photos'), 'out'], {
    code: 1,
  });
  assertVerdict(alone, 'done-unverified');
  assert.match(alone.steps[0].summary, /lacks film\.mov/);
});

test('a first backup that was cut short never restores as proven', async (t) => {
  for (let killAt = 1; ; killAt++) {
    const home = Home.create(t);
    home.folder('Photos', texts(3));
    await home.call('get_household');
    if ((await home.run(['backup', 'Photos', 'copy'], withFaults(home, { killAt }))).code === 0)
      break;
    const { code } = await home.run(['restore', 'copy', 'out']);
    if (code === 0) assert.deepEqual(readTree(home.path('out')), texts(3));
  }
});

test('an edit, or a second small loss, does not hide the files that went before', async (t) => {
  const wedding = { ...texts(6), 'guests.txt': 'Ann' };
  const { owner, photos } = await serveHousehold(t, {
    photos: { ...numberedFiles(40), ...within('Wedding', wedding) },
  });
  const folder = join(photos, 'Wedding');
  const lose = async (names) => {
    proven(await backUp(owner));
    for (const name of names) remove(folder, name);
    proven(await backUp(owner));
  };
  await lose(Object.keys(texts(6)));
  writeTree(folder, { 'guests.txt': 'Ann and Bob' });
  proven(await agree(owner, 'restore the Wedding folder'));
  assert.deepEqual(readTree(folder), {
    ...texts(6),
    'guests.txt': 'Ann and Bob',
    'guests (restored).txt': 'Ann',
  });

  await lose(Object.keys(texts(6)));
  await lose(['']);
  proven(await agree(owner, 'restore the Wedding folder'));
  assert.equal(listFiles(folder).length, 8);

  await lose(['p0.jpg']);
  await lose(['']);
  const plan = await owner.call('run_task', { task: 'restore the Wedding folder' });
  assert.match(plan.actions[0].preview.notes.join(), /leaves out 1 file/);
});

test('files that had just come back are guarded like the rest', async (t) => {
  const files = { ...texts(60), ...within('Trip', texts(12, 'trip')) };
  const { owner, photos, copy } = await serveHousehold(t, { photos: files });
  proven(await backUp(owner));
  remove(photos, 'Trip');
  proven(await backUp(owner));
  proven(await agree(owner, 'restore Trip'));
  for (const path of listFiles(photos)) fs.truncateSync(join(photos, path));
  assertVerdict(await backUp(owner), 'done-unverified');
  assert.equal(readText(copy, 'Trip/p1.jpg'), 'trip 1');
  proven(await agree(owner, 'restore my photos and replace what is there'));
  await until('the next alarm', async () => /12 files/.test(await attentionOf(owner)));
  proven(
    await approve(
      owner,
      await propose(owner, step('file_restore', { name: 'Trip', replace: true })),
    ),
  );
  assert.equal(readText(photos, 'Trip/p1.jpg'), 'trip 1');
});

test('a folder may be called anything, and what follows its name is not part of it', async (t) => {
  const names = ['Kids', 'Baby', 'Videos', 'Documents', 'Old Photos', 'Wedding'];
  const files = Object.assign(texts(60), ...names.map((name) => within(name, texts(2, name))));
  const { owner, photos, downloads } = await serveHousehold(t, { photos: files });
  proven(await backUp(owner));
  for (const name of names) remove(photos, name);
  const offered = async (task) =>
    (await owner.call('run_task', { task })).actions?.map(({ preview }) => [
      preview.restore_to,
      preview.replace,
    ]);
  for (const [task, to] of [
    ...names.map((name) => [`restore the ${name} folder`, join(photos, name)]),
    ['restore the old Wedding folder', join(photos, 'Wedding')],
    ['restore the Wedding folder into Downloads', join(downloads, 'Wedding')],
    ['restore Wedding and do not overwrite', join(photos, 'Wedding')],
    ['restore my photos without replacing anything', photos],
  ]) {
    assert.deepEqual(await offered(task), [[to, false]], task);
  }
});

test('after thinning, a restore offers only what is left, and says when it is from an earlier day', async (t) => {
  const home = Home.create(t);
  const setClock = fakeClock(home, 'UTC', '2027-01-04 10:00');
  const photos = home.folder('Photos', texts(10));
  await home.call('grant_folder', { path: photos });
  await home.call('grant_folder', { path: home.folder('Backup'), role: 'backup' });
  const owner = await (await home.serve()).connect();
  await backUp(owner);
  proven(
    await approve(
      owner,
      await propose(owner, step('thin_backup', { source_dir: 'Photos', keep_days: 7 })),
    ),
  );
  for (let day = 5; day <= 24; day++) {
    setClock(`2027-01-${String(day).padStart(2, '0')} 10:00`);
    writeTree(photos, { 'diary.txt': `day ${day}`, [`new${day}.jpg`]: `new ${day}` });
    if (day === 8 || day === 10) writeTree(photos, { 'thesis.doc': day === 8 ? 'all of it' : '' });
    proven(await backUp(owner));
  }
  const restore = (...flags) =>
    home.json(['restore', 'Backup/Photos', 'out', '--as-of', '2027-01-09', ...flags]);
  assert.deepEqual(proven(await restore('--path', 'new8.jpg')).notes, []);
  assert.match(proven(await restore()).notes.join(), /thinned out/);
  proven(await agree(owner, 'restore the older version of thesis'));
  assert.equal(readText(photos, 'thesis (restored).doc'), 'all of it');
  proven(
    await approve(
      owner,
      await propose(owner, step('file_restore', { name: 'diary', as_of: '2027-01-09' })),
    ),
  );
  assert.equal(readText(photos, 'diary (restored).txt'), 'day 6');
});

test('a restore takes no name that it needs itself, and never writes into the backup', async (t) => {
  const home = Home.create(t);
  home.folder('Q', { 'a.txt': 'one', 'a (restored).txt': 'zero', 'Q/a.txt': 'inner' });
  await home.json(['backup', 'Q', 'usb/Q']);
  proven(await home.json(['restore', 'usb/Q', home.folder('out', { 'a.txt': 'mine' })]));
  assert.equal(readText(home.path('out'), 'a (restored 2).txt'), 'one');
  assertVerdict(await home.json(['restore', 'usb/Q', 'usb', '--replace'], { code: 1 }), 'failed');
  assert.equal(readText(home.path('usb/Q'), 'a.txt'), 'one');
});

test('with a damaged database, or none, the disk restores and is never copied over the originals', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', texts(2));
  await home.json(['backup', 'Photos', 'usb']);
  fs.truncateSync(join(home.data, 'kept.db'));
  proven(await home.json(['restore', 'usb', 'out']));
  assert.equal(fs.statSync(join(home.data, 'kept.db')).size, 0);
  assert.match(
    (await Home.create(t).json(['backup', home.path('usb'), photos], { code: 2 })).error,
    /wrong way round/,
  );
});

test('a page that has decayed is restated by the next backup', async (t) => {
  const home = Home.create(t);
  home.folder('Photos', texts(5));
  await home.json(['backup', 'Photos', 'usb']);
  corrupt(pagesOf(home.path('usb'))[0]);
  proven(await home.json(['backup', 'Photos', 'usb']));
  assert.deepEqual(await restoreElsewhere(t, home.path('usb')), texts(5));
});

test('history that is lost for good is not "still good" until an adult gives up on it', async (t) => {
  const { home, server, owner, photos, copy } = await serveHousehold(t);
  for (const name of ['a', 'b', 'c']) {
    writeTree(photos, { [name]: name });
    proven(await backUp(owner));
  }
  await server.stop();
  remove(pagesOf(copy)[1]);
  remove(home.data, 'catalogues');
  const again = await (await home.serve()).connect();
  proven(await backUp(again));
  assert.match((await ask(again, STILL_GOOD)).speech, /not proven.*earlier days is lost/);
  const [{ backup_id }] = (await again.call('get_backups')).backups;
  proven(
    await approve(
      again,
      await propose(again, step('forget_backup', { backup_id, only_damaged: true })),
    ),
  );
  assert.equal(await attentionOf(again), '');
  proven(await ask(again, STILL_GOOD));
});

test('giving up on damaged copies spares those that read correctly again', async (t) => {
  const { home, owner, photos, copy } = await serveHousehold(t, {
    photos: { ...texts(20), ...within('Trip', texts(3, 'trip')) },
  });
  proven(await backUp(owner));
  remove(photos, 'Trip');
  proven(await backUp(owner));
  fs.renameSync(join(copy, 'Trip'), home.path('borrowed'));
  assertVerdict(await ask(owner, STILL_GOOD), 'done-unverified');
  fs.renameSync(home.path('borrowed'), join(copy, 'Trip'));
  const [{ backup_id }] = (await owner.call('get_backups')).backups;
  await approve(
    owner,
    await propose(owner, step('forget_backup', { backup_id, only_damaged: true })),
  );
  assert.equal(proven(await agree(owner, 'restore Trip')).restored, 3);
});
