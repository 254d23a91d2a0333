// Schedules under a wrong clock, asked for twice, and without their folder.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { agree, backUpTo } from '../support/backups.mjs';
import { writeTree } from '../support/files.mjs';
import { approve, PHOTOS, proven, taskOf } from '../support/household.mjs';
import { MON, THU, TUE, WED, Week } from '../support/week.mjs';

async function withDisk(t) {
  const week = await Week.from(t, MON, '20:45');
  await week.grant('Photos', PHOTOS);
  const disk = await week.grant('USB', {}, 'backup');
  const summaries = async () => (await week.today()).schedules.map(({ summary }) => summary);
  return { week, owner: week.owner, disk, summaries };
}

test('a clock that was wrong for a moment costs no night', async (t) => {
  const { week, owner } = await withDisk(t);
  proven(await agree(owner, 'back up my photos every night'));
  let runs = 0;
  for (const [wrong, today, next] of [
    ['2037-01-01', MON, TUE],
    ['2026-10-21', TUE, WED],
    ['1999-01-01', WED, THU],
  ]) {
    week.goTo(wrong, '15:00');
    if (wrong > today) await week.untilReceipts('file_backup', ++runs);
    await week.linger();
    week.goTo(today, '21:00');
    await week.linger();
    runs = (await week.receipts('file_backup')).length;
    await week.untilReceipts('file_backup', runs);
    week.goTo(next, '01:30');
    const receipt = await week.untilReceipts('file_backup', ++runs);
    assert.equal(proven(receipt) && receipt.started_at.slice(0, 10), next);
  }
});

test('one backup is one schedule, however it was asked for, and may have several days', async (t) => {
  const { owner, summaries } = await withDisk(t);
  const byButton = async (more) =>
    proven(
      await approve(owner, await owner.call('run_task', { ...taskOf(backUpTo('USB')), ...more })),
    );
  await byButton({ every: 'night' });
  proven(await agree(owner, 'back up my photos every night'));
  assert.equal((await summaries()).length, 1);

  await byButton({ every: 'week', on: ['thu', 'mon'], at: '23:00' });
  assert.deepEqual(await summaries(), [
    'Every Monday and Thursday at 23:00: Back up Photos to USB/Photos.',
  ]);
  await owner.refusal('run_task', { ...taskOf(backUpTo('USB')), every: 'night', on: ['mon'] });
});

test('a schedule goes on without a folder that is removed, and ends with its last', async (t) => {
  const { week, owner, summaries } = await withDisk(t);
  await week.grant('Documents', { 'will.pdf': 'all to the cat' });
  proven(await agree(owner, 'back up my photos and documents every night'));
  const revoke = async (name) => {
    const { folders } = await owner.call('get_household');
    await owner.call('revoke_folder', {
      folder_id: folders.find((each) => each.name === name).folder_id,
    });
  };
  await revoke('Photos');
  await week.untilShown(/now only back up Documents/);
  week.goTo(TUE, '01:30');
  assert.equal((await week.untilReceipts('file_backup', 1)).verdict, 'done-and-proven');
  await revoke('USB');
  await week.untilShown(/no longer back up Documents/);
  assert.deepEqual(await summaries(), []);
});

test('a night that fails says why, and receipts can be searched for it', async (t) => {
  const { week, owner, disk } = await withDisk(t);
  proven(await agree(owner, 'back up my photos every night'));
  writeTree(disk, { Photos: 'a file in the way' });
  week.goTo(TUE, '01:30');
  await week.untilShown(/couldn't back up Photos.*USB\/Photos is a file/);

  const found = async (args) =>
    (await owner.call('list_receipts', args)).receipts.map(({ verdict }) => verdict);
  assert.deepEqual(await found({ verdict: 'failed' }), ['failed']);
  assert.deepEqual(await found({ search: 'FILE usb/photos' }), ['failed']);
  assert.deepEqual(await found({ search: 'night', verdict: 'done-and-proven' }), [
    'done-and-proven',
  ]);
  assert.deepEqual(await found({ search: 'verdict' }), []);
});
