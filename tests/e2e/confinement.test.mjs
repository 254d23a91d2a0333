// Tools reach only granted folders, and never Kept's own data folder.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { listFiles, readTree } from '../support/files.mjs';
import {
  assertHas,
  backUpPhotos,
  DOWNLOADS,
  perform,
  propose,
  proven,
  serveHousehold,
  step,
  taskOf,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';

const DIARY = { 'diary.txt': 'Dear diary' };

/** Every way in which a step can name a folder. */
const stepsReaching = (path) => [
  step('dir_snapshot', { path }),
  step('sys_check', { path }),
  step('file_organize', { source_dir: path }),
  step('file_backup', { source_dir: path, dest_dir: 'Backup/taken' }),
  step('file_backup', { source_dir: 'Downloads', dest_dir: path }),
  step('file_restore', { name: 'diary', backup_dir: path }),
];

async function assertOutOfReach(owner, path) {
  for (const each of stepsReaching(path)) await owner.refusal('run_task', taskOf(each));
}

/** Makes a call whose outcome is left open: the test then looks at the files. */
const attempt = (client, name, args) =>
  client.mcp.callTool({ name, arguments: { ...args, wait_ms: 25_000 } });

test('no path leads out of the granted folders', async (t) => {
  const { home, owner, photos, disk } = await serveHousehold(t);
  const outside = home.folder('Photos-private', DIARY);
  fs.symlinkSync(outside, join(photos, 'absolute'));
  fs.symlinkSync('../Photos-private', join(photos, 'relative'));
  fs.symlinkSync(join(outside, 'diary.txt'), join(photos, 'diary-link.txt'));

  for (const path of [
    outside,
    home.root,
    'Photos-private',
    'Photos/..',
    'Photos/../Photos-private',
    `${photos}/2024/../../Photos-private`,
    'Photos/absolute',
    `${photos}/relative/`,
    'Photos/relative/new',
    'Photos\0/../Photos-private',
  ]) {
    await t.test(JSON.stringify(path.replace(home.root, '~')), () => assertOutOfReach(owner, path));
  }

  await t.test('as a resource', async () => {
    for (const path of [
      '../Photos-private/diary.txt',
      '%2e%2e/Photos-private/diary.txt',
      '..%2FPhotos-private%2Fdiary.txt',
      `${outside}/diary.txt`,
      'absolute/diary.txt',
      'diary-link.txt',
    ]) {
      await assert.rejects(owner.mcp.readResource({ uri: `kept://files/Photos/${path}` }), path);
    }
  });

  await t.test('on a walk through the folder', async () => {
    const { entries } = proven(await perform(owner, step('dir_snapshot', { path: 'Photos' })));
    assert.ok(entries.every(({ path }) => !path.endsWith('diary.txt')));
    await perform(owner, backUpPhotos);
    assert.ok(!Object.values(readTree(disk)).includes(DIARY['diary.txt']));
  });

  assert.deepEqual(fs.readdirSync(outside), ['diary.txt']);
});

for (const planted of ['2024', '.kept/versions', '.kept/partial']) {
  test(`a backup does not write through a link planted at ${planted}`, async (t) => {
    const { home, owner, photos, copy } = await serveHousehold(t);
    await perform(owner, backUpPhotos);
    const outside = home.folder('Private', DIARY);
    fs.rmSync(join(copy, planted), { recursive: true, force: true });
    fs.symlinkSync(outside, join(copy, planted));
    fs.writeFileSync(join(photos, '2024/birthday.jpg'), 'edited');
    await perform(owner, backUpPhotos);
    assert.deepEqual(fs.readdirSync(outside), ['diary.txt']);
  });
}

test('a tidy-up does not move files through a link planted after its preview', async (t) => {
  const { home, owner, downloads } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  const outside = home.folder('Private');
  fs.symlinkSync(outside, join(downloads, 'Documents'));
  await attempt(owner, 'execute_approved_action', yesTo(plan));
  assert.deepEqual(listFiles(outside), []);
});

test('a restore does not write through a link planted after its preview', async (t) => {
  const { home, owner, photos } = await serveHousehold(t);
  await perform(owner, backUpPhotos);
  fs.rmSync(join(photos, '2024'), { recursive: true });
  const plan = await propose(owner, step('file_restore', { name: 'birthday' }));
  const outside = home.folder('Private');
  fs.symlinkSync(outside, join(photos, '2024'));
  await attempt(owner, 'execute_approved_action', yesTo(plan));
  assert.deepEqual(listFiles(outside), []);
});

test('the data folder cannot be granted, and stays hidden inside a folder that is', async (t) => {
  const { home, owner } = await serveHousehold(t);
  fs.symlinkSync(home.data, home.path('alias'));
  for (const path of [home.data, join(home.data, 'keys'), home.path('alias')]) {
    await owner.refusal('grant_folder', { path });
  }

  await owner.call('grant_folder', { path: home.root, name: 'Home' });
  for (const path of [home.data, 'Home/data', 'Home/data/keys', 'Home/alias']) {
    await assertOutOfReach(owner, path);
  }
  await assert.rejects(owner.mcp.readResource({ uri: 'kept://files/Home/data/kept.db' }));
  const snapshot = proven(await perform(owner, step('dir_snapshot', { path: 'Home' })));
  assert.ok((await owner.allEntries(snapshot)).every(({ path }) => !path.startsWith('data/')));
});

test('a backup of the folder around the data folder leaves the keys behind', async (t) => {
  const home = Home.create(t);
  home.env.KEPT_DATA = home.path('Everything/.local/kept');
  proven(await home.json(['backup', home.folder('Everything', DIARY), 'copy']));
  assert.deepEqual(readTree(home.path('copy')), DIARY);
});

test('revoking a folder ends its reach, even for a plan already proposed', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  const { folders } = await owner.call('get_household');
  const { folder_id } = folders.find(({ name }) => name === 'Downloads');
  await owner.call('revoke_folder', { folder_id });

  await attempt(owner, 'execute_approved_action', yesTo(plan));
  await owner.refusal('run_task', taskOf(step('dir_snapshot', { path: downloads })));
  assert.deepEqual(readTree(downloads), DOWNLOADS);
});

test('the owner browses to a folder, grants it and renames it, and the grant lasts', async (t) => {
  const { home, server, owner } = await serveHousehold(t);
  const music = home.folder('Music', { 'song.mp3': 'a tune' });
  const { path, folders } = await owner.call('browse_folders');
  assert.equal(path, home.root);
  assert.ok(folders.some((folder) => folder.path === music));

  await owner.refusal('grant_folder', { path: home.path('Nowhere') });
  await owner.refusal('grant_folder', { path: join(music, 'song.mp3') });
  await owner.call('grant_folder', { path: music });
  await owner.call('grant_folder', { path: music, name: 'Songs' });
  await server.stop();
  fs.renameSync(music, home.path('away'));

  const granted = (await home.call('get_household')).folders;
  assert.equal(granted.length, 4);
  assertHas(
    granted.find((folder) => folder.path === music),
    { name: 'Songs', available: false },
  );
});
