// The ways out of a morning that does not fit.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { generateMornings, withWaysOut } from '../../bench/mornings.mjs';
import {
  assertValidPlan,
  changeRoutines,
  draft,
  later,
  read,
  routineFrom,
  routineOf,
  saved,
  serveMorning,
  task,
} from '../support/departure.mjs';
import { approve, assertHas, idsOf, proven } from '../support/household.mjs';

/** Takes each choice in turn, checks that it does what it promised, and undoes it. */
async function tryEveryChoice(owner) {
  const before = await saved(owner);
  const { choices, revision } = await owner.call('recovery_choices');
  assert.equal(revision, before.revision);
  assert.deepEqual(await saved(owner), before);
  for (const {
    label,
    changes,
    finish,
    on_time: onTime,
    buffer_minutes: buffer,
    costs,
  } of choices) {
    assert.equal(later(finish, buffer), before.routine.deadline, label);
    assert.equal(onTime, buffer >= 0, label);
    assert.ok(costs.length > 0 && costs.every(({ who, what }) => who && what), label);
    const plan = await draft(owner, changes);
    proven(await approve(owner, plan));
    const after = await read(owner, { wait_ms: 25_000 });
    assert.equal(after.finish, finish, label);
    assertValidPlan(after.routine, after.schedule);
    proven(await approve(owner, await owner.call('undo_action', idsOf(plan))));
    assert.deepEqual((await read(owner)).routine, before.routine, `undoing ${label}`);
  }
  return choices;
}

test('every kind of choice gives the finish that it shows', async (t) => {
  // Tom has 34 minutes of work, and 30 to do it in.
  const tasks = [
    task('wash', 8, ['Tom', 'bathroom'], { alternatives: [{ label: 'Splash', minutes: 3 }] }),
    task('eat', 12, ['Tom'], { min_minutes: 5 }),
    task('lunches', 7, ['Tom'], { others: ['Nora'] }),
    task('news', 7, ['Tom'], { skippable: true }),
  ];
  const { owner, routine } = await serveMorning(t, routineOf(tasks, { window: 30 }));
  const choices = await tryEveryChoice(owner);
  const summary = ({ kind, buffer_minutes: buffer, costs: [{ who, minutes }] }) => [
    kind,
    [buffer, who, minutes],
  ];
  assert.deepEqual(Object.fromEntries(choices.map(summary)), {
    alternative: [1, 'Tom', 5],
    shorten: [0, 'Tom', 4],
    hand_over: [3, 'Nora', 7],
    skip: [3, 'Tom', 7],
    start_earlier: [0, 'Everyone', 4],
    leave_later: [-4, 'Everyone', 4],
  });
  assert.equal(choices[0].kind, 'alternative');
  assertHas(choices.at(-1), { kind: 'leave_later', finish: later(routine.deadline, 4) });
});

test('when no one fix is enough, the fewest are combined', async (t) => {
  const tasks = [
    task('eat', 12, ['Tom'], { min_minutes: 8 }),
    task('dress', 12, ['Nora'], { min_minutes: 8 }),
    task('cat', 4, ['bathroom'], { skippable: true }),
  ];
  const { owner } = await serveMorning(t, routineOf(tasks, { window: 10 }));
  const { changes } = (await tryEveryChoice(owner)).find(({ kind }) => kind === 'several');
  assert.deepEqual(changes.edits.map(({ task: id, minutes }) => `${id} ${minutes}`).sort(), [
    'dress 10',
    'eat 10',
  ]);
});

test('nothing is cut, handed over or skipped unless the household allows it', async (t) => {
  const tasks = [task('eat', 12, ['Tom'], { min_minutes: 11 }), task('bag', 4, ['Tom'])];
  const { owner } = await serveMorning(t, routineOf(tasks, { window: 10 }));
  const kinds = (await tryEveryChoice(owner)).map(({ kind }) => kind);
  assert.deepEqual(kinds, ['start_earlier', 'leave_later']);
});

test('an alternative that is not enough by itself also moves the deadline', async (t) => {
  const tasks = [task('wash', 20, ['Tom'], { alternatives: [{ label: 'Splash', minutes: 12 }] })];
  const { owner } = await serveMorning(t, routineOf(tasks, { window: 10 }));
  const choice = (await tryEveryChoice(owner)).find(({ kind }) => kind === 'alternative');
  assertHas(choice, { on_time: false, buffer_minutes: -2 });
});

test('the choices of generated mornings give the finishes that they show', async (t) => {
  const { owner } = await serveMorning(t);
  for (const morning of generateMornings(12, 6, 5).map(withWaysOut)) {
    await changeRoutines(owner, { routine: routineFrom(morning) });
    assert.equal((await read(owner)).status, 'INFEASIBLE');
    assert.ok((await tryEveryChoice(owner)).length > 0);
  }
});
