// Who is there for a routine, and when: absences, closed schools, late starts and days off.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertValidPlan, departuresIn, plannedFor, taskIn } from '../support/departure.mjs';
import { ServedFamily } from '../support/families.mjs';
import { approve, assertHas, proven } from '../support/household.mjs';

const [THU, FRI] = ['2027-01-14', '2027-01-15'];
const [BUS, SCHOOL_RUN] = [{ Bus: '07:20 Noah' }, { 'School run': '08:05 Sarah Maya Eli' }];
const CHILDREN = ['Noah', 'Maya', 'Eli'];
const LITTLE_ONES = ['Maya', 'Eli'];

/** The time of each departure of a date, whichever of its routines has it. */
async function timesOn(family, date) {
  const times = {};
  for (const routine of (await family.morning({ date })).routines) {
    for (const { name, at } of (await family.morning({ date, routine })).departures)
      times[name] = at;
  }
  return times;
}

test('as the calendars have it', async (t) => {
  const family = await ServedFamily.from(t, 'chicago', '2027-01-11 21:00');

  await t.test('Mike is in Denver, and Sarah is offered the dog', async () => {
    const morning = await family.morning();
    assertHas(morning, { date: '2027-01-12', absent: ['Mike'] });
    assert.deepEqual(plannedFor(morning, 'Mike'), []);
    const job = { task: 'mike-walk-the-dog', label: 'Walk the dog', was: 'Mike' };
    assert.deepEqual(morning.jobs_left, [{ ...job, offer_to: 'Sarah' }]);

    const offer = await family.untilOffered(/^Mike will miss.*Sarah does “Walk the dog”/);
    proven(await approve(family.owner, offer));
    await family.restart();
    const handed = await family.morning();
    assert.ok(plannedFor(handed, 'Sarah').includes(job.task));
    assert.deepEqual(handed.jobs_left, []);
    assertValidPlan(handed.routine, handed.schedule);
    await family.undo(offer);
    assert.equal((await family.morning()).jobs_left.length, 1);
  });

  await t.test('he is back on Friday', async () => {
    const morning = await family.morning({ date: FRI });
    assertHas(morning, { absent: [], jobs_left: [] });
    assert.deepEqual(plannedFor(morning, 'Mike'), ['mike-walk-the-dog']);
  });

  await t.test('both schools are closed: there is no morning, but a bedtime', async () => {
    assertHas(await family.morning({ date: '2027-01-18' }), { routines: ['Bedtime'] });
  });

  await t.test("only Noah's is closed: the school run goes without the bus", async () => {
    const morning = await family.morning({ date: '2027-01-25' });
    assert.deepEqual(departuresIn(morning), SCHOOL_RUN);
    assert.deepEqual(plannedFor(morning, 'Noah'), []);
  });

  await t.test('"2 hr delay" shifts the morning', async () => {
    const morning = await family.morning({ date: '2027-02-04' });
    assertHas(morning.routine, { now: '08:30', deadline: '10:05' });
    assertValidPlan(morning.routine, morning.schedule);
  });
});

test('as the family says on Thursday night', async (t) => {
  const family = await ServedFamily.from(t, 'chicago', `${THU} 21:00`);
  const tomorrow = async () => (await family.call('get_today', { view: 'tomorrow' })).departure;
  const note = (...days) =>
    family.make('draft_week', { days: days.map((day) => ({ from: FRI, ...day })) });
  const lateStart = (who, how) => ({ who, state: 'late_start', ...how });

  /** Makes a change for the length of a subtest, and checks that Undo brings the usual Friday. */
  const once = (name, change, check) =>
    t.test(name, async () => {
      const plan = await change();
      try {
        await check(await family.morning());
      } finally {
        await family.undo(plan);
      }
      const usual = await family.morning();
      assertHas(usual, { date: FRI, now: '21:00', deadline: '08:05', absent: [] });
      assert.equal(usual.routine.now, '06:30');
      assert.deepEqual(departuresIn(usual), { ...BUS, ...SCHOOL_RUN });
    });

  await once(
    'a sick child stays home, and still goes to bed',
    () => note({ who: ['Eli'], state: 'sick' }),
    async (morning) => {
      assert.deepEqual(departuresIn(morning), { ...BUS, 'School run': '08:05 Sarah Maya' });
      assertHas(morning, { absent: ['Eli'], jobs_left: [] });
      assertHas(await family.morning({ date: FRI, routine: 'Bedtime' }), { absent: [] });
    },
  );

  await once(
    "Sarah's jobs for the others are offered to Mike, but not her shower",
    () => note({ who: ['Sarah'], state: 'away' }),
    async ({ jobs_left: jobs }) =>
      assert.deepEqual(
        jobs.map(({ label, offer_to: to }) => [label, to]),
        ['Make breakfast', 'Pack lunches', 'Feed the dog'].map((label) => [label, 'Mike']),
      ),
  );

  await once(
    'with the last departure gone, the time to leave is that of the bus',
    () => note({ who: LITTLE_ONES, state: 'no_school' }),
    async (morning) => {
      assert.deepEqual(departuresIn(morning), BUS);
      assert.equal((await tomorrow()).deadline, '07:20');
    },
  );

  await once(
    'a late start for all moves everything',
    () => note(lateStart(CHILDREN, { minutes: 120 })),
    async (morning) => {
      assert.deepEqual(await timesOn(family, FRI), { Bus: '09:20', 'School run': '10:05' });
      assertHas(morning.routine, { id: 'School morning', now: '08:30' });
      assert.equal((await tomorrow()).deadline, '10:05');
    },
  );

  await once(
    'a late start for some gives them a morning of their own',
    () => note(lateStart(LITTLE_ONES, { minutes: 120 })),
    async (morning) => {
      assert.deepEqual(departuresIn(morning), BUS);
      assert.deepEqual(await timesOn(family, FRI), { Bus: '07:20', 'School run': '10:05' });
      const theirs = await family.morning({ date: FRI, routine: 'School morning, late start' });
      assert.deepEqual(plannedFor(theirs, 'Noah'), []);
      assert.equal(plannedFor(theirs, 'Eli').length, 4);
    },
  );

  await once(
    'two schools start late, each by its own time',
    () => note(lateStart(['Noah'], { minutes: 120 }), lateStart(LITTLE_ONES, { minutes: 60 })),
    async () =>
      assert.deepEqual(await timesOn(family, FRI), { Bus: '09:20', 'School run': '09:05' }),
  );

  await once(
    '"leave at 10:05" shifts the start too',
    () => family.update({ deadline: '10:05' }),
    async (morning) => {
      assertHas(morning.routine, { now: '08:30', deadline: '10:05' });
      assertValidPlan(morning.routine, morning.schedule);
    },
  );

  await once(
    'a day off has no morning, and keeps its bedtime',
    () => family.make('draft_routine', { add_days_off: [{ from: FRI }] }),
    async () => {
      assert.equal(await tomorrow(), undefined);
      assertHas(await family.morning({ date: FRI, routine: 'Bedtime' }), { routines: ['Bedtime'] });
    },
  );

  await t.test('a bus that was moved by hand does not stay behind on a late start', async () => {
    const date = '2027-01-27';
    await family.update({ date, departures: [{ name: 'Bus', at: '07:30' }] });
    const delay = await note(lateStart(CHILDREN, { minutes: 120, from: date }));
    assert.match((await timesOn(family, date)).Bus, /^09:[23]0$/);
    await family.undo(delay);
    assert.match((await timesOn(family, date)).Bus, /^07:[23]0$/);
  });

  await t.test('a delay announced during the morning keeps what is done', async () => {
    family.goTo(`${FRI} 06:40`);
    await family.update({ done: ['maya-get-dressed'] });
    await note(lateStart(CHILDREN, { minutes: 120 }));
    await family.restart();
    const morning = await family.morning();
    assertHas(morning, { date: FRI, deadline: '10:05' });
    assert.equal(taskIn(morning, 'maya-get-dressed').done, true);
    assert.equal(morning.schedule[0].start, '08:30');
    assertValidPlan(morning.routine, morning.schedule);
  });

  await t.test('past days off are refused, and those that pass are dropped', async () => {
    const daysOff = async () => (await family.call('get_routines')).days_off;
    const lastYear = { add_days_off: [{ from: '2026-01-20' }] };
    assertHas(await family.owner.error('draft_routine', lastYear), {
      place: 'add_days_off[0].from',
      words: 'That date has passed. Check the year.',
    });
    const later = { from: '2027-02-15', to: '2027-02-16' };
    await family.make('draft_routine', { add_days_off: [{ from: '2027-01-20' }, later] });
    assert.equal((await daysOff()).length, 2);
    family.goTo('2027-01-21 12:00');
    assert.deepEqual(await daysOff(), [later]);
  });
});
