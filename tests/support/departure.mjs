// Mornings for tests, and the moves that a household makes with them.
import assert from 'node:assert/strict';

import { clock, minutesOf } from '../../bench/mornings.mjs';
import { LONGEST_WAIT_MS } from './client.mjs';
import { approve, proven } from './household.mjs';
import { Home } from './kept.mjs';

export const EVERY_DAY = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/** How the demo's morning slips. */
export const SLIP = {
  now: '07:48',
  done: ['lunches', 'alex-wash'],
  blocks: [{ resource: 'bathroom', from: '07:48', to: '07:52' }],
};

export const later = (time, minutes) => clock(minutesOf(time) + 24 * 60 + minutes);
export const minutesBetween = (from, to) => minutesOf(later(to, -minutesOf(from)));

/** The time in UTC, which is the zone of a test's household. */
export const fromNow = (minutes) => later(new Date().toISOString().slice(11, 16), minutes);

export const task = (id, minutes, uses, more = {}) => ({ id, minutes, uses, ...more });
export const taskIn = (reading, id) => reading.routine.tasks.find((each) => each.id === id);
export const slotIn = ({ schedule }, id) => schedule.find((slot) => slot.task === id);

/** A reading's departures, as { Bus: '07:20 Noah' }. */
export const departuresIn = ({ departures }) =>
  Object.fromEntries(departures.map(({ name, at, who }) => [name, [at, ...who].join(' ')]));

/** The ids of a person's tasks that a reading plans. */
export const plannedFor = (reading, person) =>
  reading.schedule
    .map((slot) => slot.task)
    .filter((id) => taskIn(reading, id).uses.includes(person));

/**
 * A daily routine that begins soon enough to take reports, but after the test has ended, so that
 * the live clock changes nothing in it.
 */
export function routineOf(tasks, { window = 60, ...more } = {}) {
  const start = fromNow(30);
  const names = { name: 'Test morning', people: ['Tom', 'Nora'], things: ['bathroom'] };
  return { ...names, days: EVERY_DAY, start, deadline: later(start, window), tasks, ...more };
}

/** A morning of a file as a routine, moved to begin when those of routineOf do. */
export function routineFrom({ now, deadline, resources, tasks, blocks }) {
  const people = resources.filter((name) => name.startsWith('person'));
  const things = resources.filter((name) => !people.includes(name));
  const routine = routineOf(tasks, { window: minutesBetween(now, deadline), people, things });
  const moved = (time) => later(time, minutesBetween(now, routine.start));
  routine.blocks = blocks.map((each) => ({ ...each, from: moved(each.from), to: moved(each.to) }));
  return routine;
}

export const familyTasks = () => [
  task('lunches', 6, ['Tom'], { label: 'Pack the lunches' }),
  task('shower', 10, ['Tom', 'bathroom']),
  task('wash', 8, ['Nora', 'bathroom']),
  task('shoes', 5, ['Nora'], { after: ['wash'] }),
];

export const read = (client, args) => client.call('read_departure', args);
export const draft = (client, changes) => client.call('draft_update', { changes });

/** All that is saved of the morning, without what the clock moves. */
export async function saved(client) {
  const { revision, routine, status, schedule, finish } = await read(client);
  return { revision, routine, status, schedule, finish };
}

/** Drafts and approves changes, and returns the morning that follows. */
export async function apply(client, changes) {
  proven(await approve(client, await draft(client, changes)));
  return read(client);
}

/** Makes a report that should apply at once, and returns its plan. */
export async function report(client, changes) {
  const plan = await client.call('draft_update', { changes, wait_ms: LONGEST_WAIT_MS });
  proven(await client.settled(plan));
  return plan;
}

export async function changeRoutines(client, changes) {
  proven(await approve(client, await client.call('draft_routine', changes)));
}

/** Serves the owner's household, with `routine` saved if one is given. */
export async function serveMorning(t, routine) {
  const home = Home.create(t);
  const server = await home.serve();
  const owner = await server.connect();
  if (routine) await changeRoutines(owner, { routine });
  return { home, server, owner, routine };
}

export async function serveDemo(t, options = {}) {
  const home = Home.create(t);
  const server = await home.serve();
  return { home, server, demo: await server.connect({ demo: true, ...options }) };
}

/** Checks a schedule against its morning, without Kept's help. */
export function assertValidPlan({ now, deadline, tasks, blocks = [], departures = [] }, schedule) {
  const at = (time) => minutesBetween(now, time);
  const leaves = (person) => {
    const times = departures.filter(({ who }) => who.includes(person)).map((each) => at(each.at));
    return times.length > 0 ? Math.max(...times) : at(deadline);
  };
  const open = tasks.filter(({ done, assumed, skipped }) => !done && !assumed && !skipped);
  const held = blocks.map(({ resource, from, to }) => {
    // A block may have begun, or even ended, before now.
    const start = at(later(from, 12 * 60)) - 12 * 60;
    return { resource, start, end: start + minutesBetween(from, to) };
  });
  for (const { id, minutes, uses = [], after = [], optional } of open) {
    const slot = slotIn({ schedule }, id);
    assert.ok(slot || optional, `${id} was dropped`);
    if (!slot) continue;
    const [start, end] = [at(slot.start), at(slot.end)];
    assert.equal(end - start, minutes, `the length of ${id}`);
    assert.ok(end <= at(deadline), `${id} ends late`);
    for (const { id: earlier } of open.filter((other) => after.includes(other.id))) {
      assert.ok(at(slotIn({ schedule }, earlier).end) <= start, `${id} begins before ${earlier}`);
    }
    for (const resource of uses) {
      const clashes = (use) => use.resource === resource && use.start < end && start < use.end;
      assert.ok(!held.some(clashes), `${id} takes ${resource}, which is not free`);
      assert.ok(end <= leaves(resource), `${id} ends after ${resource} has left`);
      held.push({ resource, start, end });
    }
  }
  assert.ok(schedule.every((slot) => open.some(({ id }) => id === slot.task)));
}

/** The morning with only the named tasks and their prerequisites, all of them mandatory. */
export function withOnly(morning, ids) {
  const kept = new Set(ids);
  for (const id of kept) {
    const { done, after = [] } = morning.tasks.find((each) => each.id === id);
    if (!done) after.forEach((earlier) => kept.add(earlier));
  }
  const tasks = morning.tasks
    .filter(({ id }) => kept.has(id))
    .map((each) => ({ ...each, optional: false, after: each.done ? [] : each.after }));
  return { ...morning, tasks };
}

/** A conflict alone, which must not fit, and then without each of its tasks, which must. */
export function trialsOfConflict(morning, conflict) {
  const fewer = conflict.map((id) => conflict.filter((other) => other !== id));
  return [conflict, ...fewer].map((ids) => withOnly(morning, ids));
}

export const toLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
export const fromLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** The values of a case's `expect` that a result contradicts or lacks. */
export function mismatches(expect, result) {
  const allowed = { FEASIBLE: ['FEASIBLE', 'OPTIMAL'], UNKNOWN: [result.status] };
  return Object.keys(expect).filter((key) =>
    key === 'status'
      ? !(allowed[expect.status] ?? [expect.status]).includes(result.status)
      : (result[key] ?? null) !== expect[key],
  );
}
