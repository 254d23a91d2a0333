// Kept's own calendar, and the private feeds that phones subscribe to.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Ahead, EVE, GAP, pickupOn } from '../support/ahead.mjs';
import { approve, assertHas, proven } from '../support/household.mjs';
import { veventsIn } from '../support/ical.mjs';
import { eventOn, FRI, SAT, SUN, THU, TUE, WED } from '../support/week.mjs';
import { Wire } from '../support/wire.mjs';

test('with no calendar that can be written', async (t) => {
  const family = await Ahead.with(t, EVE, '10:00', [pickupOn(WED)]);
  const found = async (query) => (await family.events({ query })).map(({ start }) => start);

  await t.test("an event goes to Kept's own, and is found on any date", async () => {
    const plan = await family.call('draft_event', {
      title: 'Dentist',
      date: '2027-03-02',
      start: '09:00',
    });
    assertHas(plan.actions[0].preview, { change: 'add', calendar: "Kept's calendar" });
    assert.deepEqual(await found('dentist'), []);
    proven(await approve(family.owner, plan));
    await family.restart();
    await family.post('connections/sync');
    assert.deepEqual(await found('dentist'), ['2027-03-02T09:00:00Z']);
    assert.equal(await family.connection("Kept's calendar"), undefined);
  });

  await t.test('it is not added twice', async () => {
    const again = { title: 'dentist', date: '2027-03-02', start: '09:00' };
    assert.match(await family.owner.refusal('draft_event', again), /in the calendar already/);
  });

  await t.test('it is moved and cancelled, and each is undone', async () => {
    const moved = await family.agree('draft_event', { event_id: 'Dentist', date: FRI });
    assert.deepEqual(await found('dentist'), [`${FRI}T08:00:00Z`]);
    const cancelled = await family.agree('draft_event', { event_id: 'Dentist', cancel: true });
    assert.deepEqual(await found('dentist'), []);
    await family.undo(cancelled);
    assert.deepEqual(await found('dentist'), [`${FRI}T08:00:00Z`]);
    await family.undo(moved);
    assert.deepEqual(await found('dentist'), ['2027-03-02T09:00:00Z']);
  });

  await t.test('a trip that is added is part of the week, until it is undone', async () => {
    const trip = { title: 'Tom in Denver', date: SAT, last_date: SUN };
    const plan = await family.agree('draft_event', trip);
    const toms = async () =>
      (await family.call('get_week', { date: FRI, days: 4 })).days.map(({ people }) => people.Tom);
    assert.deepEqual(await toms(), ['usual', 'away', 'away', 'usual']);
    await family.undo(plan);
    assert.deepEqual(await toms(), Array(4).fill('usual'));
  });

  await t.test('a clash is in the preview, and is no meeting running over', async () => {
    await family.agree('draft_cover', { event: 'Milo', date: WED, assign: 'Priya' });
    const meeting = { title: "Priya's review", date: WED, start: '15:00' };
    const plan = await family.agree('draft_event', meeting);
    assert.match(plan.actions[0].preview.clashes.join(), /Pick up Milo at 15:30/);

    await family.agree('draft_event', { title: "Tom's call", start: '17:00' });
    await family.agree('draft_event', { title: 'Dinner', start: '19:00' });
    const move = await family.agree('draft_event', { event_id: 'Dinner', start: '17:30' });
    assert.match(move.actions[0].preview.clashes.join(), /Tom's call/);
    await family.linger();
    assert.equal((await family.context()).disruption, undefined);
    assert.deepEqual(await family.notices(/running/), []);
  });
});

test('a feed for phones', async (t) => {
  const hidden = ['CLASS:PRIVATE', 'LOCATION:Harley Street'];
  const events = [
    ...GAP,
    pickupOn(THU),
    eventOn(TUE, 'Take Milo to therapy', '16:00', '16:15', ...hidden),
  ];
  const family = await Ahead.with(t, EVE, '10:00', events);
  const { url, feeds } = await family.post('feeds', { name: "Priya's phone" });
  const path = new URL(url).pathname;
  const fetched = (at = path) => new Wire(family.server).get(at);
  const entries = async () => veventsIn((await fetched()).text.replace(/\r\n[ \t]/g, ''));
  const titles = async () => (await entries()).flat().filter((line) => line.startsWith('SUMMARY'));

  await t.test('says who is on each run, under the same UID as that changes', async () => {
    const uids = async () => (await entries()).flat().filter((line) => line.startsWith('UID'));
    const before = await uids();
    assert.match((await fetched()).headers['content-type'], /^text\/calendar/);
    assert.ok((await titles()).includes('SUMMARY:Not covered: Pick up Milo'));
    await family.agree('draft_cover', { event: 'Milo', date: THU, assign: 'Tom' });
    assert.ok((await titles()).includes('SUMMARY:Tom: Pick up Milo'));
    assert.deepEqual(await uids(), before);
  });

  await t.test("holds no private title or place, and none of the adults' events", async () => {
    assert.doesNotMatch((await entries()).join(), /therapy|Harley|board meeting|Denver/i);
  });

  await t.test("holds Kept's own events, whose text stays text", async () => {
    const title = 'Tea; cake, 🎂\r\nEND:VEVENT\r\nBEGIN:VEVENT\r\nX-FORGED:1';
    const before = (await entries()).length;
    await family.agree('draft_event', { title, place: title, date: FRI, start: '16:00' });
    await family.agree('draft_event', { title: 'Fair', date: SAT, last_date: SUN });
    const all = await entries();
    assert.equal(all.length, before + 2);
    assert.doesNotMatch(all.flat().join('\n'), /^X-FORGED/m);
    assert.match((await titles()).join(), /Tea\\; cake\\, 🎂/);
    assert.ok(all.flat().includes('DTEND;VALUE=DATE:20261026'));
  });

  await t.test('is refused, and never empty, while the calendar is switched offline', async (t) => {
    await family.call('set_module_offline', { module: 'calendar', offline: true });
    t.after(() => family.call('set_module_offline', { module: 'calendar', offline: false }));
    assert.notEqual((await fetched()).status, 200);
  });

  await t.test('has a secret that is shown once, and is in no log', async () => {
    const [, secret] = /(\w+)\.ics$/.exec(path);
    assert.equal((await fetched(path.replace(secret, '0'.repeat(secret.length)))).status, 404);
    const shown = [
      (await family.wire.get('/api/feeds')).text,
      (await family.wire.get('/metrics')).text,
      await family.call('get_call_log'),
      await family.receipts(),
      family.server.process.stderr,
    ];
    assert.ok(!JSON.stringify(shown).includes(secret));
  });

  await t.test('outlasts a restart, and ends when it is revoked', async () => {
    const other = await family.post('feeds', { name: "Tom's phone" });
    await family.restart();
    assert.equal((await fetched()).status, 200);
    await family.post('feeds/remove', { id: feeds[0].id });
    assert.equal((await fetched()).status, 404);
    assert.equal((await fetched(new URL(other.url).pathname)).status, 200);
  });
});
