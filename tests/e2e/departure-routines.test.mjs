// Routines, made and changed through tools.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { generateMornings } from '../../bench/mornings.mjs';
import { LONGEST_WAIT_MS } from '../support/client.mjs';
import { fakeClock } from '../support/clock.mjs';
import {
  assertValidPlan,
  changeRoutines,
  EVERY_DAY,
  familyTasks,
  later,
  read,
  report,
  routineFrom,
  routineOf,
  saved,
  serveMorning,
  task,
  taskIn,
} from '../support/departure.mjs';
import { approve, assertHas, idsOf, proven, yesTo } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';

const routinesOf = async (client) => (await client.call('get_routines')).routines;
const dayAfter = (date) => new Date(Date.parse(date) + 86_400_000).toISOString().slice(0, 10);
const weekdayOf = (date) => EVERY_DAY.at(new Date(date).getUTCDay() - 1);

test('a new household has no morning, and is told how to make one', async (t) => {
  const { owner } = await serveMorning(t);
  assertHas(await read(owner), { has_morning: false, demo: false });
  assert.deepEqual(await routinesOf(owner), []);
  assert.match(await owner.refusal('recovery_choices'), /draft_routine/);
  assert.match(await owner.refusal('draft_update', { changes: { left: true } }), /draft_routine/);
});

test('a routine is previewed, saved on approval, and there after a restart', async (t) => {
  const { home, server, owner } = await serveMorning(t);
  const routine = routineOf(familyTasks());
  const plan = await owner.call('draft_routine', { routine });
  assert.deepEqual(await routinesOf(owner), []);
  proven(await approve(owner, plan));
  await owner.refusal('execute_approved_action', yesTo(plan));
  const morning = await read(owner);
  assertHas(morning, {
    finish: later(routine.start, 18),
    latest_start: later(routine.deadline, -18),
  });
  assertValidPlan(morning.routine, morning.schedule);

  const [routines, before] = [await routinesOf(owner), await saved(owner)];
  await server.kill();
  const again = await (await home.serve()).connect();
  assert.deepEqual(await routinesOf(again), routines);
  assert.deepEqual(await saved(again), before);
});

test('every template can be saved as it comes, and has time to spare', async (t) => {
  const home = Home.create(t);
  fakeClock(home, 'UTC', '2027-01-12 04:00');
  const owner = await (await home.serve()).connect();
  const { templates } = await owner.call('get_routines');
  assert.ok(templates.length > 0);
  for (const routine of templates) {
    await changeRoutines(owner, { routine });
    assertHas(await read(owner), { id: routine.name, status: 'OPTIMAL', fragile: false });
    await changeRoutines(owner, { remove: routine.name });
  }
});

test('a variant takes its weekdays from the routine, and days off have neither', async (t) => {
  const { owner, routine } = await serveMorning(t, routineOf(familyTasks()));
  const { date } = await read(owner);
  const day = weekdayOf(dayAfter(date));
  await changeRoutines(owner, { routine: { ...routine, name: 'Swimming', days: [day] } });
  const days = (await routinesOf(owner)).map((each) => each.days);
  assert.deepEqual(days, [EVERY_DAY.filter((other) => other !== day), [day]]);

  await changeRoutines(owner, { add_days_off: [{ from: date }] });
  assertHas(await read(owner), { id: 'Swimming', date: dayAfter(date) });
  await changeRoutines(owner, { remove_days_off: [{ from: date }] });
  assertHas(await read(owner), { id: routine.name, date });
});

test("changing a routine keeps today's progress", async (t) => {
  const { owner } = await serveMorning(t, routineOf(familyTasks()));
  await report(owner, { done: ['lunches', 'shoes'] });
  const [routine] = await routinesOf(owner);
  routine.tasks = [...routine.tasks.filter(({ id }) => id !== 'shoes'), task('cat', 2, ['Nora'])];
  await changeRoutines(owner, { routine });
  const after = await read(owner);
  assert.equal(taskIn(after, 'lunches').done, true);
  assert.deepEqual(after.schedule.map((slot) => slot.task).sort(), ['cat', 'shower', 'wash']);
});

test('a correction or a removal can be undone, and makes other drafts stale', async (t) => {
  const { owner, routine } = await serveMorning(t, routineOf(familyTasks()));
  const stale = await owner.call('draft_routine', { remove: routine.name });
  await changeRoutines(owner, {
    corrections: [{ routine: routine.name, task: 'wash', minutes: 12 }],
  });
  await owner.refusal('execute_approved_action', yesTo(stale));

  const removal = await owner.call('draft_routine', { remove: routine.name });
  proven(await approve(owner, removal));
  assert.equal((await read(owner)).has_morning, false);
  proven(await approve(owner, await owner.call('undo_action', idsOf(removal))));
  assert.equal(taskIn(await read(owner), 'wash').minutes, 12);
});

test("the deadline is by the household's clocks, not the server's", async (t) => {
  const { owner } = await serveMorning(t);
  const routine = routineOf(familyTasks(), { start: '7 am', deadline: '8.00' });
  await changeRoutines(owner, { routine, time_zone: 'Asia/Kolkata' });
  const morning = await read(owner);
  assertHas(morning, { deadline: '08:00', deadline_at: `${morning.date}T02:30:00Z` });
});

test('a routine may run across midnight', async (t) => {
  const { owner } = await serveMorning(
    t,
    routineOf(familyTasks(), { start: '23:50', deadline: '0:20' }),
  );
  assertHas(await read(owner), { status: 'OPTIMAL', finish: '00:08', buffer_minutes: 12 });
});

test('a morning of 64 tasks gives the best so far, and then stores a refined plan', async (t) => {
  const [morning] = generateMornings(64, 1, 1);
  const routine = routineFrom({ ...morning, deadline: later(morning.now, 120) });
  const { home, server, owner } = await serveMorning(t);
  const plan = await owner.call('draft_routine', { routine });
  // The preview is never refined, so this does not race the search.
  const { after: quick } = plan.actions[0].preview;
  assertHas(quick, { status: 'FEASIBLE', refining: true });
  assertValidPlan(quick.routine, quick.schedule);

  await approve(owner, plan);
  const early = await read(owner, { wait_ms: 0 });
  assertValidPlan(early.routine, early.schedule);
  const refined = await until('the refined plan', async () => {
    const reading = await read(owner, { wait_ms: LONGEST_WAIT_MS });
    return !reading.refining && reading;
  });
  assertValidPlan(refined.routine, refined.schedule);
  assert.equal(refined.revision, early.revision);
  assert.ok(refined.priority >= early.priority);
  assert.equal(refined.status === 'OPTIMAL', refined.proved.length === 3);

  await server.kill();
  assertHas(await home.call('read_departure'), { refining: false, schedule: refined.schedule });
});
