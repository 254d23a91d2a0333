// Reports of progress in the real household, which apply at once under a standing rule.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  apply,
  draft,
  familyTasks,
  fromNow,
  later,
  read,
  report,
  routineOf,
  saved,
  serveMorning,
  slotIn,
  task,
  taskIn,
} from '../support/departure.mjs';
import {
  approve,
  assertHas,
  assertOutOfScope,
  idsOf,
  proven,
  yesTo,
} from '../support/household.mjs';

const serveFamily = (t) => serveMorning(t, routineOf(familyTasks()));
const doneIn = ({ routine }) => routine.tasks.filter(({ done }) => done).map(({ id }) => id);
const undo = async (client, plan) =>
  proven(await client.settled(await client.call('undo_action', idsOf(plan))));

test('a report applies at once, says that it was only told, and can be undone', async (t) => {
  const { owner } = await serveFamily(t);
  const plan = await report(owner, { done: ['lunches'] });
  const receipt = await owner.settled(plan);
  assert.equal(receipt.approval.route, 'rule');
  assert.match(JSON.stringify(receipt), /a person said so/);
  const after = await read(owner);
  assert.deepEqual(doneIn(after), ['lunches']);
  assert.equal(slotIn(after, 'lunches'), undefined);

  await undo(owner, plan);
  assert.deepEqual(doneIn(await read(owner)), []);
  assert.ok(slotIn(await read(owner), 'lunches'));
  await owner.refusal('undo_action', idsOf(plan));
});

test('undoing one report keeps those made since, and it can be made again', async (t) => {
  const { owner } = await serveFamily(t);
  const first = await report(owner, { done: ['lunches'] });
  await report(owner, { done: ['wash'] });
  await undo(owner, first);
  assert.deepEqual(doneIn(await read(owner)), ['wash']);
  await report(owner, { done: ['Pack the lunches'] });
  assert.deepEqual(doneIn(await read(owner)), ['lunches', 'wash']);
});

test('a busy bathroom moves the plan, and Undo moves it back', async (t) => {
  const { owner, routine } = await serveFamily(t);
  const before = await read(owner);
  const to = later(routine.start, 50);
  const plan = await report(owner, { blocks: [{ resource: 'bathroom', to }] });
  assertHas(await read(owner), { status: 'INFEASIBLE', earliest_departure: later(to, 18) });
  await undo(owner, plan);
  assertHas(await read(owner), { schedule: before.schedule, routine: before.routine });
});

test('a replan leaves a task in progress alone', async (t) => {
  const { owner } = await serveFamily(t);
  // Left to itself, the plan gives Nora the bathroom first.
  await report(owner, { started: ['shower'] });
  const after = await apply(owner, { edits: [{ task: 'shoes', minutes: 20 }] });
  assert.equal(taskIn(after, 'shower').under_way, true);
  assert.equal(slotIn(after, 'shower').offset, 0);
  assert.equal(slotIn(after, 'wash').start, slotIn(after, 'shower').end);
});

test('reports made at one moment all count', async (t) => {
  const { server, owner } = await serveFamily(t);
  const ids = familyTasks().map(({ id }) => id);
  const screens = [];
  while (screens.length < ids.length) screens.push(await server.connect({ scopes: 'read,report' }));
  await Promise.all(ids.map((id, index) => report(screens[index], { done: [id] })));
  assert.deepEqual(doneIn(await read(owner)), ids);
});

test('twenty taps on Done make one change', async (t) => {
  const { owner } = await serveFamily(t);
  const { revision } = await read(owner);
  const tap = () => owner.call('draft_update', { changes: { done: ['wash'] }, wait_ms: 25_000 });
  await Promise.all(Array.from({ length: 20 }, tap));
  await tap();
  assert.deepEqual(doneIn(await read(owner)), ['wash']);
  assert.equal((await read(owner)).revision, revision + 1);
});

test('a repeated report is told that it is known', async (t) => {
  const { owner } = await serveFamily(t);
  await report(owner, { done: ['wash'] });
  assert.match((await draft(owner, { done: ['wash'] })).speech, /already/);
});

test("a child's tick counts and can be undone, but a decision waits for an adult", async (t) => {
  const { server, owner, routine } = await serveFamily(t);
  await owner.call('add_member', { name: 'Milo', role: 'child' });
  const milo = await server.connect({ member: 'Milo', scopes: 'read,report,propose' });
  const tick = await report(milo, { done: ['wash'] });
  assert.match((await milo.settled(tick)).requested_by, /Milo/);
  await undo(milo, tick);

  const before = await saved(owner);
  const changes = { deadline: later(routine.deadline, 10), done: ['lunches'] };
  const plan = await draft(milo, changes);
  assert.equal(plan.actions[0].status, 'proposed');
  assert.match(plan.speech, /grown-up/);
  assert.equal((await draft(milo, changes)).plan_id, plan.plan_id);
  await milo.mcp.callTool({ name: 'execute_approved_action', arguments: yesTo(plan) });
  assert.deepEqual(await saved(owner), before);
  proven(await approve(owner, plan));
  assert.equal((await read(owner)).deadline, changes.deadline);
});

test('a credential that may only report can undo a report, and decides nothing', async (t) => {
  const { server, owner, routine } = await serveFamily(t);
  const tablet = await server.connect({ scopes: 'read,report' });
  await undo(tablet, await report(tablet, { done: ['wash'] }));

  const edit = await draft(owner, { edits: [{ task: 'wash', minutes: 3 }] });
  await approve(owner, edit);
  const before = await saved(owner);
  // Whether these are refused or left waiting, nothing may change.
  const attempt = (name, args) => tablet.mcp.callTool({ name, arguments: args });
  await attempt('draft_update', { changes: { edits: [{ task: 'wash', skip: true }] } });
  await attempt('undo_action', idsOf(edit));
  await assertOutOfScope(tablet, 'draft_routine', { routine });
  assert.deepEqual(await saved(owner), before);
});

test('an assistant that may propose can report, and one that may only read cannot', async (t) => {
  const { server } = await serveFamily(t);
  await report(await server.connect({ scopes: 'read,propose' }), { done: ['wash'] });
  const reader = await server.connect({ scopes: 'read' });
  await assertOutOfScope(reader, 'draft_update', { changes: { done: ['lunches'] } });
  assert.deepEqual(doneIn(await read(reader)), ['wash']);
});

test('with the standing rule revoked a report waits, even after a restart', async (t) => {
  const { home, server, owner } = await serveFamily(t);
  const { rules } = await owner.call('get_access');
  const { rule_id } = rules.find(({ summary }) => /reports/.test(summary));
  await owner.call('revoke_rule', { rule_id });
  await server.stop();

  const again = await (await home.serve()).connect();
  const plan = await draft(again, { done: ['wash'] });
  assert.equal(plan.actions[0].status, 'proposed');
  assert.deepEqual(doneIn(await read(again)), []);
  await again.call('create_rule', idsOf(plan));
  await report(again, { done: ['lunches'] });
});

test('a report with a time is a what-if, and saves nothing', async (t) => {
  const { owner, routine } = await serveFamily(t);
  const before = await saved(owner);
  const { after, speech } = await draft(owner, {
    now: later(routine.deadline, -5),
    done: ['wash'],
  });
  assert.equal(after.status, 'INFEASIBLE');
  assert.match(speech, /what-if/);
  assert.deepEqual(await saved(owner), before);
});

test('leaving closes the morning, and the next starts afresh', async (t) => {
  const { owner } = await serveFamily(t);
  await apply(owner, { edits: [{ task: 'wash', minutes: 3 }] });
  await report(owner, { done: ['lunches'] });
  const today = await read(owner);
  const left = await report(owner, { left: true });
  const next = await read(owner);
  assert.ok(next.date > today.date);
  assert.deepEqual(doneIn(next), []);
  assert.equal(taskIn(next, 'wash').minutes, 8);
  await owner.refusal('draft_update', { changes: { done: ['wash'] } });

  await undo(owner, left);
  assert.deepEqual(doneIn(await read(owner)), ['lunches']);
});

test('a block that is over before the morning begins costs it nothing', async (t) => {
  const start = fromNow(10 * 60);
  const routine = routineOf(familyTasks(), { start, deadline: later(start, 60) });
  const { owner } = await serveMorning(t, routine);
  const { schedule } = await read(owner);
  // It may be refused or kept, but never read as the next day's.
  const changes = { blocks: [{ resource: 'bathroom', to: fromNow(30) }] };
  await owner.mcp.callTool({ name: 'draft_update', arguments: { changes, wait_ms: 25_000 } });
  assertHas(await read(owner), { status: 'OPTIMAL', schedule });
});

test('among equally good plans, a replan keeps the order that people had', async (t) => {
  const tasks = [task('shower', 8, ['Tom', 'bathroom']), task('wash', 8, ['Nora', 'bathroom'])];
  const { owner } = await serveMorning(t, routineOf(tasks));
  for (const first of ['wash', 'shower']) {
    // The shorter task goes first, and stays there when they are equal again.
    for (const minutes of [7, 8]) {
      const { schedule } = await apply(owner, { edits: [{ task: first, minutes }] });
      assert.equal(schedule[0].task, first);
    }
  }
});
