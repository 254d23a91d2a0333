// A week of school mornings, in the family's own words.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { read } from '../support/departure.mjs';
import { Device } from '../support/device.mjs';
import { assertHas, idsOf, proven, yesTo } from '../support/household.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startTomTom } from '../support/stand-ins/tomtom.mjs';
import { until } from '../support/until.mjs';
import { allDay, eventOn, FRI, MON, SUN, THU, TUE, WED, Week } from '../support/week.mjs';

const tasksWith = async (week, flag) =>
  (await read(week.owner)).routine.tasks.filter((task) => task[flag]).map(({ id }) => id);

const untilDeadline = (week, deadline) =>
  until(
    `leaving at ${deadline}`,
    async () => (await week.today()).departure.deadline === deadline,
    { everyMs: 25 },
  );

/** It is 07:48, and all that is left is the lunches, Nora's wash, and her shoes and bag. */
async function nearlyReady(week) {
  await week.saveMorning();
  week.setTime('07:48');
  await week.call('draft_update', { changes: { done: ['shower', 'teeth', 'practice'] } });
}

test('Tuesday 07:48, the morning slips', async (t) => {
  const week = await Week.from(t, TUE, '07:15');
  await nearlyReady(week);
  const tablet = await week.browser('Kitchen');
  const screen = await tablet.wire.session();
  const stream = await screen.begin('GET', '/mcp').reply;
  await screen.post({
    jsonrpc: '2.0',
    id: 1,
    method: 'resources/subscribe',
    params: { uri: 'kept://today' },
  });

  await t.test('a report applies at once, with Undo, and other screens are told', async () => {
    const receipt = await week.owner.settled(await week.tom.say('lunches are done'));
    proven(receipt);
    assert.equal(receipt.approval.route, 'rule');
    assert.equal(receipt.steps[0].can_undo, true);
    assert.deepEqual(await week.waiting(), []);
    await stream.received('notifications/resources/updated');
  });

  await t.test('Kept says what will not work, and what would', async () => {
    await tablet.say(
      "Bathroom's taken till eight minutes to eight.",
      /^Bathroom is busy until 7:52; 8:00 won't work: you'd be ready at 8:05, or 8:00 with Nora's three-minute wash and nothing spare\.$/,
    );
  });

  await t.test('only that choice needs an adult, and it holds for today only', async () => {
    await tablet.say('what are our options', /wash/i);
    await tablet.say('the first one', /asked a grown-up/);
    assert.equal((await week.today()).departure.on_time, false);
    await week.tom.say('yes', /wash.*Shall I\?$/i);
    await week.tom.say('yes');
    const today = await read(week.owner);
    assertHas(today, { finish: '08:00' });
    assert.deepEqual(
      today.schedule.map(({ task, minutes }) => [task, minutes]),
      [
        ['wash', 3],
        ['shoes', 5],
      ],
    );
    await tablet.say("we've left", /left/);
    week.goTo(WED, '07:00');
    const { routine } = await read(week.owner);
    assert.equal(routine.tasks.find(({ id }) => id === 'wash').minutes, 8);
  });
});

test('Wednesday, nobody reports anything', needsNtfy, async (t) => {
  const week = await Week.from(t, WED, '07:00');
  await week.saveMorning();
  await week.pairPhones(await startNtfy(t));
  const offers = async () =>
    (await week.today()).attention.filter(({ text }) => /countdown/.test(text));

  await t.test('tasks are not reported, and nobody is called late', async () => {
    week.setTime('07:50');
    await week.tom.say('how are we doing', /^10 minutes to go; I've had no updates\./);
    assert.ok((await read(week.owner)).not_reported.includes('lunches'));
    assert.deepEqual(await tasksWith(week, 'done'), []);
    await week.linger();
    assert.deepEqual((await week.today()).attention, []);
  });

  await t.test('there is one reminder, and tomorrow starts clean', async () => {
    week.setTime('07:56');
    await week.untilPush('Tom', /Leave at/);
    for (const time of ['07:59', '08:10', '08:31']) {
      week.setTime(time);
      await week.linger();
    }
    assert.equal((await week.pushes('Tom')).length, 1);
    assertHas((await week.today()).departure, { date: THU, on_time: true });
    assert.deepEqual((await read(week.owner)).not_reported, []);
  });

  await t.test('after three such days a countdown is offered, once', async () => {
    for (const date of [THU, FRI]) {
      assert.deepEqual(await offers(), []);
      for (const time of ['07:30', '09:05']) {
        week.goTo(date, time);
        await week.linger();
      }
    }
    await week.untilShown(/countdown/);
    week.goTo('2026-10-26', '09:05');
    await week.linger();
    assert.deepEqual(await offers(), []);
  });
});

test('Wednesday, Milo at the kitchen tablet', needsNtfy, async (t) => {
  const week = await Week.from(t, WED, '07:20');
  await week.saveMorning();
  await week.pairPhones(await startNtfy(t));
  await week.grant('Downloads', { 'bill.pdf': 'the bill' });
  await week.setEvents([
    eventOn(WED, 'Priya: counselling', '19:30', '20:00', 'CLASS:PRIVATE'),
    eventOn(WED, 'Swimming', '17:00', '18:00', 'LOCATION:Pool'),
  ]);
  const tablet = await week.browser('Kitchen');
  const speaker = await Device.speaker(week.server, {
    scopes: 'read,propose,approve',
    pin: '4071',
  });

  await t.test("his own tick counts, and Nora's is undone in one tap", async () => {
    await tablet.say('Milo has brushed his teeth');
    const tick = await tablet.tap('draft_update', { changes: { done: ['shoes'] } });
    assert.deepEqual(await tasksWith(week, 'done'), ['teeth', 'shoes']);
    await week.owner.settled(await tablet.tap('undo_action', idsOf(tick)));
    assert.deepEqual(await tasksWith(week, 'done'), ['teeth']);
  });

  await t.test('no tap or word of his sends a waiting message', async () => {
    week.setTime('16:30');
    await week.priya.say("I'm stuck in traffic, forty minutes late");
    const [plan] = await week.waiting();
    for (let tap = 0; tap < 20; tap++)
      assert.match(await tablet.refusal('execute_approved_action', yesTo(plan)), /grown-up/);
    await tablet.say('yes, send it', /^Nothing is waiting/);
    await speaker.say('yes, send it', /Shall I\?$/);
    await speaker.say('yes', /PIN/);
    await speaker.say('one two three four', /wrong/);
    const assistant = await Device.speaker(week.server, { scopes: 'read,propose' });
    await assistant.refusal('execute_approved_action', yesTo(plan));
    assert.deepEqual(await week.pushes('Family'), []);
  });

  await t.test('a grown-up really is asked, once', async () => {
    await week.untilPush('Tom', /To approve/);
    await week.linger();
    assert.equal((await week.pushes('Tom', /To approve/)).length, 1);
  });

  await t.test('nothing is moved or recorded, and twenty taps make one request', async () => {
    await tablet.say("tidy up Dad's files", /grown-up/);
    assert.equal((await tablet.say('start a jam', /grown-up/)).record, undefined);
    for (let tap = 0; tap < 20; tap++) await tablet.say('tidy up Downloads', /asked a grown-up/);
    assert.equal((await week.waiting()).filter(({ task }) => /tidy/.test(task)).length, 1);
    await week.untilPush('Priya', /tidy/);
    await week.linger();
    assert.equal((await week.pushes('Priya', /tidy/)).length, 1);
    assert.deepEqual(await week.receipts('file_organize'), []);
  });

  await t.test('a private event reads "busy"', async () => {
    for (const device of [tablet, speaker]) {
      await device.say("what's on today", /busy/);
      for (const tool of ['get_today', 'get_calendar_events'])
        assert.doesNotMatch(JSON.stringify(await device.tap(tool)), /counselling/i);
    }
  });
});

test('Sunday 19:00, half-term, and talk that is not for Kept', needsNtfy, async (t) => {
  const week = await Week.from(t, SUN, '12:00');
  await week.saveMorning();
  await week.plugIn();
  await week.pairPhones(await startNtfy(t));

  await t.test('three remarks start nothing', async () => {
    const before = await week.receipts();
    for (const remark of ["don't back up my photos", 'play Pearl Jam', 'yes'])
      assert.deepEqual((await week.tom.say(remark)).calls, []);
    assert.deepEqual(await week.receipts(), before);
  });

  await t.test('Kept asks once, and can still be answered in the evening', async () => {
    await week.setEvents([
      allDay('School closed: half-term', '2026-10-26', '2026-10-31'),
      eventOn('2026-10-27', 'Pick up Milo', '15:30', '15:45', 'LOCATION:School'),
    ]);
    const question = await week.untilPush('Priya', /Skip school mornings and pickups/);
    week.setTime('19:00');
    await week.linger();
    assert.equal((await week.pushes('Priya')).length, 1);
    await week.ntfy.tap(question, 'Approve');
    assert.equal((await week.untilPush('Priya', /./, 1)).title, 'Approved');
  });

  await t.test('and then stays quiet until 2 November', async () => {
    assert.equal((await week.today()).departure.date, '2026-11-02');
    const before = await week.pushes('Tom');
    week.goTo('2026-10-27', '07:57');
    await week.linger();
    week.setTime('14:50');
    await week.priya.say("train's 25 minutes late", /breaks nothing/);
    assert.deepEqual(await week.pushes('Tom'), before);
    week.goTo('2026-11-02', '07:57');
    await week.untilPush('Tom', /Leave at/);
  });
});

test("a day off, or one child's, takes one yes", async (t) => {
  const week = await Week.from(t, MON, '19:00');
  await week.saveMorning();
  await week.tom.say('no school tomorrow', /(skip|no morning).*Shall I\?$/i);
  await week.tom.say('yes');
  assert.equal((await week.today()).departure.date, WED);
  week.goTo(WED, '07:00');
  await week.tom.say("Milo's off sick", /Shall I\?$/);
  await week.tom.say('yes');
  assertHas(await read(week.owner), { date: WED, absent: ['Milo'] });
});

test('the first event sets the deadline, and traffic replans it', async (t) => {
  const week = await Week.from(t, TUE, '07:00');
  const tomtom = await startTomTom(t, 30);
  await week.saveMorning();
  await week.setProfile({
    places: [
      { name: 'Home', latitude: 51.52, longitude: -0.08 },
      { name: 'School', latitude: 51.46, longitude: -0.21 },
    ],
    trips: [{ from: 'Home', to: 'School', minutes: 30 }],
  });
  await week.setEvents([eventOn(TUE, "Nora's trip", '08:20', '12:00', 'LOCATION:School')]);
  await untilDeadline(week, '07:50');
  await week.untilShown(/Leave at 7:50.*Nora's trip/);

  tomtom.jamMinutes = 10;
  await week.connect(tomtom.connection());
  await untilDeadline(week, '07:40');

  await week.setEvents([eventOn(TUE, "Nora's trip", '10:00', '12:00', 'LOCATION:School')]);
  await untilDeadline(week, '08:00');
});

test('a morning that nothing saves becomes a delay, with its message', needsNtfy, async (t) => {
  const week = await Week.from(t, TUE, '07:15');
  await week.pairPhones(await startNtfy(t));
  await week.setEvents([eventOn(TUE, "Nora's assembly", '08:30', '09:00', 'LOCATION:School')]);
  await nearlyReady(week);
  await week.tom.say("lunches are done and the bathroom's taken till two minutes to eight");
  const alert = await week.untilPush('Tom', /Nothing saves this morning/);
  assert.match(alert.message, /We'll be .* minutes late/);
  assert.match((await week.context()).disruption.source, /morning/);
  assert.deepEqual(await week.pushes('Family'), []);
  await week.ntfy.tap(alert, 'Approve');
  await week.untilPush('Family', /We'll be .* minutes late for Nora's assembly/);
});
