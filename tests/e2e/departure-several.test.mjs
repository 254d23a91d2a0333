// Several routines in a day, and several departures in one, for the family in Chicago.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  assertValidPlan,
  departuresIn,
  plannedFor,
  saved,
  slotIn,
  task,
} from '../support/departure.mjs';
import { ServedFamily } from '../support/families.mjs';
import { assertHas } from '../support/household.mjs';

const [MON, THU, FRI, SAT] = [11, 14, 15, 16].map((day) => `2027-01-${day}`);
const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri'];
const USUAL = { Bus: '07:20 Noah', 'School run': '08:05 Sarah Maya Eli' };

test('a morning with a bus and a school run, and then bedtime', async (t) => {
  const family = await ServedFamily.from(t, 'chicago', `${MON} 06:30`);

  await t.test('everyone is ready for their own departure', async () => {
    const morning = await family.morning();
    assertHas(morning, { stays_in: false, routines: ['School morning', 'Bedtime'] });
    assert.deepEqual(departuresIn(morning), USUAL);
    assertValidPlan(morning.routine, morning.schedule);
  });

  await t.test('a bus that cannot be met is named, and each way out works', async () => {
    const block = await family.update({ blocks: [{ resource: 'Bathroom', to: '07:10' }] });
    const late = await family.morning();
    assertHas(late, {
      status: 'INFEASIBLE',
      headline: "Bus at 7:20 AM won't work: Noah would be ready at 7:28 AM.",
      late_departures: [{ name: 'Bus', at: '07:28', who: ['Noah'] }],
    });
    assert.equal((await family.call('get_today')).departure.on_time, false);
    const { choices } = await family.call('recovery_choices');
    assert.deepEqual(
      choices.map(({ changes }) => changes.departures[0].at),
      ['07:23', '07:28'],
    );
    for (const { changes } of choices) {
      const choice = await family.update(changes);
      const morning = await family.morning();
      assertValidPlan(morning.routine, morning.schedule);
      assert.deepEqual(departuresIn(morning), {
        ...USUAL,
        Bus: `${changes.departures[0].at} Noah`,
      });
      await family.undo(choice);
      assert.deepEqual(departuresIn(await family.morning()), USUAL);
    }
    await family.undo(block);
  });

  await t.test('a departure or a person that makes no sense changes nothing', async () => {
    const before = await saved(family.owner);
    for (const [changes, pattern] of [
      [{ departures: [{ name: 'Train', at: '07:30' }] }, /departures\[0\]\.name.*Train/],
      [{ departures: [{ name: 'Bus', at: '08:30' }] }, /departures\[0\]\.at/],
      [{ departures: [{ name: 'Bus', at: '06:15' }] }, /departures\[0\]\.at/],
      [{ gone: ['Noah', 'Zed'] }, /gone\[1\].*Zed/],
      [{ gone: ['Bathroom'] }, /gone\[0\]/],
      [{ gone: ['Noah'], date: '2027-01-10' }, /date.*passed/],
      [{ gone: ['Noah'], date: '2027-02-30' }, /date.*2027-02-30/],
      [{ gone: ['Noah'], date: FRI }, /not begun/],
      [{ gone: ['Noah'], routine: 'Brunch' }, /No such routine/],
    ])
      assert.match(await family.owner.refusal('draft_update', { changes }), pattern);
    assert.deepEqual(await saved(family.owner), before);
  });

  await t.test('one person leaves while the others go on, and that can be undone', async () => {
    family.goTo(`${MON} 06:45`);
    const leaving = await family.update({ gone: ['noah'] });
    await family.restart();
    const morning = await family.morning();
    assertHas(morning, { date: MON, gone: ['Noah'] });
    assert.deepEqual(
      morning.departures.map(({ left }) => left),
      [true, false],
    );
    assert.deepEqual(plannedFor(morning, 'Noah'), []);
    assert.ok(slotIn(morning, 'maya-shoes-and-coat'));
    await family.undo(leaving);
    assert.ok(slotIn(await family.morning(), 'noah-brush-teeth'));
  });

  await t.test('the countdown and the reminder are for the next departure', async () => {
    family.goTo(`${MON} 07:18`);
    await family.untilShown(/^Leave at 7:20 AM for Bus\.$/);
    assert.match((await family.morning()).headline, /\b2 minutes/);
  });

  await t.test('whoever has left is given no job', async () => {
    await family.update({ gone: ['Noah'] });
    const changes = { edits: [{ task: 'sarah-pack-lunches', person: 'Noah' }] };
    assert.match(await family.owner.refusal('draft_update', { changes }), /Noah/);
  });

  await t.test('the morning is over when the last departure has gone', async () => {
    family.goTo(`${MON} 08:00`);
    const leaving = await family.update({ gone: ['Sarah', 'Maya', 'Eli'] });
    assert.notEqual((await family.morning()).date, MON);
    await family.undo(leaving);
    assertHas(await family.morning(), { date: MON, gone: ['Noah'] });
  });

  await t.test('bedtime takes over an hour before it starts, and nobody leaves', async () => {
    family.goTo(`${MON} 17:59`);
    assertHas(await family.morning(), { id: 'School morning', date: '2027-01-12' });
    family.goTo(`${MON} 18:00`);
    assertHas(await family.morning(), { id: 'Bedtime', date: MON, stays_in: true, departures: [] });
    assertHas((await family.call('get_today')).departure, { date: '2027-01-12' });
  });

  await t.test('a tick goes to the routine that it names', async () => {
    family.goTo(`${MON} 19:00`);
    const isDone = async (routine) => {
      const { tasks } = (await family.morning({ routine })).routine;
      return Boolean(tasks.find(({ id }) => id === 'eli-brush-teeth').done);
    };
    await family.update({ done: ['eli-brush-teeth'], date: MON, routine: 'Bedtime' });
    assert.deepEqual([await isDone('Bedtime'), await isDone('School morning')], [true, false]);
  });
});

test('saving more routines', async (t) => {
  const family = await ServedFamily.from(t, 'chicago', `${THU} 12:00`);
  const [morning, bedtime] = (await family.call('get_routines')).routines;
  const daysByName = async () => {
    const { routines } = await family.call('get_routines');
    return Object.fromEntries(routines.map(({ name, days }) => [name, days]));
  };
  const usualDays = await daysByName();

  /** Saves a routine for the length of a subtest, and checks that Undo puts all back. */
  const withSaved = (name, routine, check) =>
    t.test(name, async () => {
      const plan = await family.make('draft_routine', { routine });
      try {
        await check();
      } finally {
        await family.undo(plan);
      }
      assert.deepEqual(await daysByName(), usualDays);
      assert.deepEqual(departuresIn(await family.morning()), USUAL);
    });
  const routineFor = (person, name, start, deadline) => ({
    ...{ name, days: WEEKDAYS, start, deadline, people: [person], things: ['Bathroom'] },
    tasks: [task('wash', 15, [person, 'Bathroom'])],
  });

  await withSaved(
    'a copy for Friday takes that day from the morning, and none from bedtime',
    {
      ...morning,
      ...{ name: 'Friday', days: ['fri'], deadline: '08:30' },
      departures: [morning.departures[0], { ...morning.departures[1], at: '08:30' }],
    },
    async () => {
      const taken = { 'School morning': WEEKDAYS.slice(0, 4), Friday: ['fri'] };
      assert.deepEqual(await daysByName(), { ...usualDays, ...taken });
      assertHas(await family.morning(), { date: FRI, routines: ['Friday', 'Bedtime'] });
    },
  );

  await withSaved(
    'a copy with only a later deadline leaves at that time',
    { ...morning, name: 'Friday', days: ['fri'], deadline: '08:30' },
    async () => {
      const { deadline, departures } = await family.morning();
      assert.deepEqual([deadline, departures.at(-1).at], ['08:30', '08:30']);
    },
  );

  await withSaved(
    "another person's departure is planned with the morning, as they share the bathroom",
    routineFor('Mike', 'Train', '06:15', '07:00'),
    async () => {
      assert.deepEqual(await daysByName(), { ...usualDays, Train: WEEKDAYS });
      const both = await family.morning();
      assert.deepEqual(departuresIn(both), { Train: '07:00 Mike', ...USUAL });
      assertValidPlan(both.routine, both.schedule);
    },
  );

  await withSaved(
    'one in the afternoon is a third of the day',
    routineFor('Maya', 'Soccer', '16:00', '16:30'),
    async () => {
      const { routines } = await family.morning({ date: FRI });
      assert.deepEqual(routines, ['School morning', 'Soccer', 'Bedtime']);
      assertHas(await family.morning(), { id: 'Soccer', date: THU });
    },
  );

  await withSaved(
    "an older child's later bedtime does not put back the little ones'",
    { ...routineFor('Noah', 'Lights out', '20:00', '21:30'), stays_in: true },
    async () => {
      const { routine, deadline } = await family.morning({ date: THU, routine: 'Bedtime' });
      const his = routine.departures?.find(({ who }) => who.includes('Eli'));
      assert.equal(his?.at ?? deadline, bedtime.deadline);
    },
  );

  await withSaved(
    'nor does he begin before his own bedtime does',
    { ...routineFor('Noah', 'Lights out', '20:00', '21:30'), stays_in: true },
    async () => {
      const both = await family.morning({ date: THU, routine: 'Bedtime' });
      assert.ok(slotIn(both, 'wash').start >= '20:00');
      assert.equal(both.schedule[0].start, bedtime.start);
    },
  );

  await t.test('departures that make no sense are refused', async () => {
    const [bus, run] = morning.departures;
    for (const [routine, pattern] of [
      [{ ...morning, departures: [{ ...bus, at: '06:00' }, run] }, /departures\[0\]\.at/],
      [{ ...morning, departures: [{ ...bus, at: '08:20' }, run] }, /departures\[0\]\.at/],
      [{ ...morning, departures: [{ ...bus, who: ['Zed'] }, run] }, /departures\[0\]\.who.*Zed/],
      [{ ...morning, departures: [{ ...bus, who: [] }, run] }, /departures\[0\]\.who/],
      [{ ...morning, departures: [bus, { ...run, name: 'bus' }] }, /departures\[1\]\.name/],
      [{ ...bedtime, departures: [{ ...bus, at: '20:00', who: ['Eli'] }] }, /departures/],
    ])
      assert.match(await family.owner.refusal('draft_routine', { routine }), pattern);
  });

  await t.test('Tomorrow is the right day, during a morning and on a Friday', async () => {
    const tomorrow = async () => (await family.call('get_today', { view: 'tomorrow' })).departure;
    family.goTo(`${FRI} 07:00`);
    assert.equal(await tomorrow(), undefined);
    assertHas(await family.morning({ date: SAT }), { date: SAT, routines: ['Bedtime'] });
    family.goTo('2027-01-19 07:00');
    assertHas(await tomorrow(), { date: '2027-01-20', deadline: '08:05' });
  });
});
