// The week's backups and tidy-up, through nights, a power cut and a change of the clocks.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { changeRoutines } from '../support/departure.mjs';
import {
  contentsOf,
  corrupt,
  listFiles,
  numberedFiles,
  readText,
  readTree,
  remount,
  unmount,
  writeTree,
} from '../support/files.mjs';
import { assertHas, assertVerdict, PHOTOS, proven, yesTo } from '../support/household.mjs';
import { vevent } from '../support/ical.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { END_OF_MAIL, startSmtp } from '../support/peers/smtp.mjs';
import { startProxy } from '../support/proxy.mjs';
import { until } from '../support/until.mjs';
import { allDay, eventOn, FRI, MON, SAT, SUN, THU, TUE, WED, Week } from '../support/week.mjs';

async function backUpNightly(week) {
  await week.plugIn();
  await week.tom.say('Back up my photos every night.');
  await week.owner.settled(await week.tom.say('yes'));
}

/** Lets it be 01:30 on `date`, and returns the receipt of that night's backup. */
async function night(week, date) {
  const { length } = await week.receipts('file_backup');
  week.goTo(date, '01:30');
  return week.untilReceipts('file_backup', length + 1);
}

test('a week of backups, approved once', needsNtfy, async (t) => {
  const week = await Week.from(t, MON, '20:45');
  await week.pairPhones(await startNtfy(t));
  await week.plugIn();
  const { photos, disk, copy, tom } = week;

  await t.test('Monday 20:45: Kept shows source, disk, size and time', async () => {
    await tom.say('Back up my photos every night.', /every night at 1:30\. Shall I\?$/);
    const [{ summary, preview }] = (await week.waiting())[0].actions;
    assert.match(summary, /Photos.*USB disk/);
    assertHas(preview, { at: '01:30', files: 2, bytes: Object.values(PHOTOS).join('').length });
    const receipt = await week.owner.settled(await tom.say('yes'));
    proven(receipt);
    assert.match(receipt.approval.by, /Tom/);
    assert.deepEqual(listFiles(disk), []);
  });

  await t.test('later nights ask nothing, copy what changed, and lose nothing', async () => {
    assertHas(proven(await night(week, TUE)), { copied: 2 });
    writeTree(photos, { 'beach.jpg': 'sand, cropped', 'cat.jpg': 'a cat' });
    rmSync(join(photos, '2024/birthday.jpg'));
    const receipt = await night(week, WED);
    assertHas(proven(receipt), { copied: 2, older_versions_kept: 1 });
    assert.equal(receipt.approval.route, 'rule');
    assert.match(JSON.stringify(receipt.approval), /Every night at 1:30/);
    assert.deepEqual(listFiles(copy), ['2024/birthday.jpg', 'beach.jpg', 'cat.jpg']);
    assert.deepEqual(Object.values(readTree(`${copy}/.kept/versions`)), [PHOTOS['beach.jpg']]);
    week.setTime('07:00');
    await week.linger();
    assert.deepEqual([await week.waiting(), await week.pushes('Tom')], [[], []]);
  });

  await t.test('Thursday 01:30: the disk is unplugged, and nobody is woken', async () => {
    writeTree(photos, numberedFiles(41));
    unmount(disk);
    assertVerdict(await night(week, THU), 'failed');
    const { text } = await week.untilShown(/not backed up/);
    assert.match(
      text,
      /^Photos not backed up: disk missing\. Last good copy Wednesday, 41 new files since\.$/,
    );
    await week.linger();
    assert.deepEqual([readdirSync(disk), await week.pushes('Tom')], [[], []]);
    week.setTime('06:30');
    assert.equal((await week.untilPush('Tom', /./)).message, text);
    await tom.say('what do I need to know', /disk missing/);
  });

  await t.test('plugging it in finishes the job unasked', async () => {
    week.setTime('08:00');
    remount(disk);
    assertHas(proven(await week.untilReceipts('file_backup', 4)), { copied: 41 });
    await until('Today to be clear', async () => (await week.today()).attention.length === 0);
    for (const date of [FRI, SAT]) assertHas(proven(await night(week, date)), { copied: 0 });
    await week.linger();
  });

  await t.test('Saturday 10:00: a deleted photo comes back, and damage is named', async () => {
    week.setTime('10:00');
    await tom.say('I deleted the birthday photo.', /birthday/);
    proven(await week.owner.settled(await tom.say('yes')));
    assert.equal(readText(photos, '2024/birthday.jpg'), PHOTOS['2024/birthday.jpg']);

    corrupt(join(copy, 'cat.jpg'));
    const check = await week.owner.settled(await tom.say('Is my backup still good?'));
    assert.notEqual(check.verdict, 'done-and-proven');
    assert.match(check.speech, /cat/);
    await week.untilPush('Tom', /cat/);
  });

  await t.test('Sunday 20:00: the week is told, with what is wrong first', async () => {
    proven(await night(week, SUN));
    assert.equal(readText(copy, 'cat.jpg'), 'a cat', 'the damaged copy is mended');
    await week.linger();
    week.setTime('20:00');
    await tom.say('What have you done this week?', /6 nights' backups with 1 late/);
    assert.equal((await week.pushes('Tom')).length, 2, 'the missing disk, and the damage');

    unmount(photos);
    assertVerdict(await night(week, '2026-10-26'), 'failed');
    await week.untilShown(/couldn't back up Photos/);
    await tom.say('What have you done this week?', /^I couldn't back up Photos.*This week/);
    remount(photos);
  });

  await t.test('another folder needs its own yes, and one tap revokes the rule', async () => {
    await week.grant('Documents', { 'will.pdf': 'all to the cat' });
    await tom.say('back up my documents every night', /Shall I\?$/);
    await tom.say('no');
    const [{ rule_id }] = (await week.today()).schedules;
    await tom.tap('revoke_rule', { rule_id });
    const before = await week.receipts('file_backup');
    week.goTo('2026-10-27', '01:30');
    await week.linger();
    assert.deepEqual(await week.receipts('file_backup'), before);
  });

  await t.test('a lost phone is unpaired', async () => {
    const { credentials } = await week.call('get_access');
    const lost = credentials.find((each) => JSON.stringify(each).includes('Tom'));
    await week.priya.tap('revoke_credential', { credential_id: lost.credential_id });
    assert.equal(await tom.wire.pingStatus(), 401);
  });
});

test('three missed nights are caught up with once, and the outage is stated once', async (t) => {
  const week = await Week.from(t, MON, '20:45');
  await backUpNightly(week);
  await week.server.stop();
  week.goTo(THU, '09:00');
  await week.start();
  proven(await week.untilReceipts('file_backup', 1));
  await week.untilShown(/was off/);
  await week.server.stop();
  await week.start();
  await week.linger();
  assert.equal((await week.receipts('file_backup')).length, 1);
  assert.equal((await week.today()).attention.length, 1);
});

test('a photo is found by its day, and the nightly backup is stopped by voice', async (t) => {
  const week = await Week.from(t, MON, '20:45');
  await backUpNightly(week);
  const sunday = new Date('2026-10-18T12:00Z');
  utimesSync(join(week.photos, 'beach.jpg'), sunday, sunday);
  proven(await night(week, TUE));
  rmSync(join(week.photos, 'beach.jpg'));
  for (const day of ['Sunday', '18 October', 'October the 18th']) {
    await week.tom.say(`restore the photo from ${day}`, /beach/);
    await week.tom.say('no');
  }

  await week.tom.say('turn off the nightly backup', /\?$/);
  assert.equal((await week.today()).schedules.length, 1);
  await week.tom.say('yes');
  assert.deepEqual((await week.today()).schedules, []);
});

test('old backups are read again in turn, one a night', async (t) => {
  const week = await Week.from(t, MON, '12:00');
  await week.plugIn();
  await week.grant('Documents', { 'will.pdf': 'all to the cat' });
  for (const folder of ['photos', 'documents'])
    proven(await week.owner.settled(await week.tom.say(`back up my ${folder}`)));
  week.goTo(TUE, '03:30');
  await week.linger();
  corrupt(join(week.copy, 'beach.jpg'));

  const verdicts = [];
  for (const date of ['2026-10-27', '2026-10-28']) {
    week.goTo(date, '03:30');
    verdicts.push((await week.untilReceipts('check_backup', verdicts.length + 1)).verdict);
  }
  assert.deepEqual(verdicts.sort(), ['done-and-proven', 'done-unverified']);
  await week.untilShown(/beach/);
  week.goTo('2026-10-29', '03:30');
  await week.linger();
  assert.equal((await week.receipts('check_backup')).length, 2);
});

test('a scheduled tidy-up with nothing to move is no failure', async (t) => {
  const week = await Week.from(t, MON, '20:45');
  const downloads = await week.grant('Downloads', { 'bill.pdf': 'the bill' });
  await week.tom.say('tidy Downloads every night');
  await week.tom.say('yes');
  week.goTo(TUE, '01:30');
  proven(await week.untilReceipts('file_organize', 1));
  assert.deepEqual(listFiles(downloads), ['Documents/bill.pdf']);
  week.goTo(WED, '01:30');
  await week.linger();
  assert.deepEqual((await week.today()).attention, []);
});

test('Friday 18:00, a power cut, and Saturday 10:00, undoing the tidy-up', async (t) => {
  // More than the household would have, so that the cut can fall between two moves.
  const files = numberedFiles(3000, { extension: 'pdf' });
  const smtp = await startSmtp(t);
  const isMoved = (path) => path.includes('/');

  const { week, downloads, contents, moved } = await until('a cut between two moves', async () => {
    const week = await Week.from(t, FRI, '18:00');
    const proxy = await startProxy(t, smtp);
    await week.connect(smtp.connection(proxy));
    const address = `${week.topicOf('Family')}@home.example`;
    await week.setContacts([{ name: 'Family', via: 'email', address, everyone: true }]);
    await week.setEvents([eventOn(FRI, 'Concert', '18:30', '20:00', 'LOCATION:Hall')]);
    const downloads = await week.grant('Downloads', files);
    const contents = contentsOf(downloads);

    await week.tom.say("I'm stuck, forty minutes late");
    const handedOver = proxy.trap(END_OF_MAIL, 'after', 'hold');
    await week.tom.say('yes');
    await handedOver();
    await week.tom.say('tidy up Downloads', /Shall I\?$/);
    const [plan] = await week.waiting();
    await week.tom.tap('execute_approved_action', { ...yesTo(plan), wait_ms: 0 });
    const first = join(downloads, plan.actions[0].preview.entries[0].to);
    await until('the first move', () => existsSync(first), { everyMs: 1 });
    await week.server.kill();
    const moved = listFiles(downloads).filter(isMoved).length;
    return moved < 3000 && { week, downloads, contents, moved };
  });
  week.setTime('18:20');
  await week.start();

  await t.test('every file is there, and the receipt says how far it got', async () => {
    assert.deepEqual(contentsOf(downloads), contents);
    const { steps } = await week.untilReceipts('file_organize', 1);
    assertHas(steps[0], { status: 'interrupted', can_finish: true, can_undo: true });
    assert.equal(steps[0].evidence.moved, moved);
    await week.untilShown(/interrupted/i);
    await week.tom.say('finish the tidy-up');
    proven(await week.approveWaiting());
    assert.ok(listFiles(downloads).every(isMoved));
  });

  await t.test('the message may have been sent, and the outage is stated once', async () => {
    assert.match((await week.untilReceipts('message', 1)).speech, /may have been sent/);
    assert.equal(smtp.mailTo(`${week.topicOf('Family')}@home.example`).length, 1);
    const { attention } = await week.today();
    assert.equal(attention.filter(({ text }) => /was off from/.test(text)).length, 1);
  });

  await t.test('undo overwrites nothing, and names its two exceptions', async () => {
    week.goTo(SAT, '10:00');
    writeTree(downloads, { 'Documents/file-0.pdf': 'edited', 'file-999.pdf': 'a new one' });
    await week.tom.say('Undo the tidy-up.', /Shall I\?$/);
    const receipt = await week.owner.settled(await week.tom.say('yes'));
    assert.match(JSON.stringify(receipt.steps), /file-0\.pdf/);
    assert.match(JSON.stringify(receipt.steps), /file-999\.pdf/);
    assert.deepEqual(listFiles(downloads).filter(isMoved), [
      'Documents/file-0.pdf',
      'Documents/file-999.pdf',
    ]);
    assert.equal(readText(downloads, 'file-999.pdf'), 'a new one');
    await week.tom.say('What have you done this week?', /1 tidy undone/);
  });
});

test('the clocks change', async (t) => {
  // The computer, and so every time set here, is on UTC. The household is not.
  const week = await Week.from(t, SAT, '19:00', { zone: 'UTC' });
  await changeRoutines(week.owner, { time_zone: 'Europe/London' });
  await week.saveMorning();
  await backUpNightly(week);

  async function backupsAfter(date, times) {
    for (const time of times) {
      week.goTo(date, time);
      await week.linger();
    }
    return (await week.receipts('file_backup')).length;
  }

  await t.test('01:30 happens twice, and there is one backup', async () => {
    week.goTo(SUN, '00:30');
    proven(await week.untilReceipts('file_backup', 1));
    assert.equal(await backupsAfter(SUN, ['01:10', '01:30']), 1);
  });

  await t.test('plans keep their clock times, and a New York call follows its own', async () => {
    await week.setEvents([
      eventOn('2026-10-18', 'Swimming', '09:00', '10:00', 'RRULE:FREQ=WEEKLY'),
      allDay("Gran's birthday", SUN, '2026-10-26'),
      vevent(
        'call',
        'SUMMARY:Call',
        'DTSTART;TZID=America/New_York:20261019T100000',
        'DURATION:PT1H',
        'RRULE:FREQ=WEEKLY',
      ),
    ]);
    await week.tom.say("what's on today", /Gran's birthday.*Swimming at 9:00/);
    await week.tom.say("what's on tomorrow", /^(?!.*birthday).*Call at 14:00/);
    assertHas((await week.today()).departure, { date: '2026-10-26', deadline: '08:00' });
    assert.match((await week.event('Call', { date: '2026-11-02', days: 1 })).when, /15:00/);
  });

  await t.test('01:30 does not happen, and there is one backup', async () => {
    week.goTo('2027-03-27', '12:00');
    await week.untilReceipts('file_backup', 2);
    assert.equal(await backupsAfter('2027-03-28', ['00:59']), 2);
    week.setTime('01:30');
    proven(await week.untilReceipts('file_backup', 3));
    assert.equal(await backupsAfter('2027-03-28', ['02:30']), 3);
  });
});
