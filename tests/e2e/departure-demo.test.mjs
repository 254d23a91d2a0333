// The demo's morning, and the life of a draft.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ERAS } from '../support/client.mjs';
import {
  apply,
  assertValidPlan,
  draft,
  read,
  saved,
  serveDemo,
  SLIP,
  slotIn,
  taskIn,
} from '../support/departure.mjs';
import { approve, assertHas, idsOf, noTo, proven, statusOf, yesTo } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';

const AT_FIRST = { now: '07:40', deadline: '08:00', status: 'OPTIMAL', finish: '07:59' };
const SLIPPED = { status: 'INFEASIBLE', earliest_departure: '08:05', schedule: [] };
const RESCUED = { now: '07:48', status: 'OPTIMAL', finish: '08:00', buffer_minutes: 0 };

for (const version of ERAS) {
  test(`the demo's story, with a restart and a reset (${version})`, async (t) => {
    const options = { version, route: '/mcp/departure' };
    const { home, server, demo } = await serveDemo(t, options);
    const first = await read(demo);
    assertHas(first, { ...AT_FIRST, demo: true, fragile: false, buffer_minutes: 1 });
    assert.deepEqual(first.routine.resources, ['sam', 'alex', 'bathroom']);
    assert.match(taskIn(first, 'lunches').label, /lunches/);
    assert.match(first.speech, /simulated/);
    assert.ok(first.on_time_chance > 0 && first.on_time_chance < 1);
    assert.ok(slotIn(first, first.most_at_risk));
    assertValidPlan(first.routine, first.schedule);

    const slipped = await apply(demo, SLIP);
    assertHas(slipped, { ...SLIPPED, now: '07:48', conflict_is_minimal: true });
    assert.match(slipped.explanation, /Sam.*bathroom.*7:52/);
    assert.match(slipped.speech, /8:05.*8:00.*three-minute wash.*nothing spare/);

    const { choices } = await demo.call('recovery_choices');
    const leave = choices.find(({ label }) => label === 'Leave at 8:05');
    assertHas(leave, { finish: '08:05', buffer_minutes: -5, on_time: false });
    const wash = choices.find(({ label }) => /three-minute wash/i.test(label));
    assertHas(wash, { finish: '08:00', buffer_minutes: 0, fragile: true });
    assertHas(wash.costs[0], { who: 'Sam', minutes: 5 });

    const rescued = await apply(demo, wash.changes);
    assertHas(rescued, { ...RESCUED, fragile: true });
    assert.match(rescued.speech, /fragile/);
    assertValidPlan(rescued.routine, rescued.schedule);

    const chosen = await saved(demo);
    await server.kill();
    const again = await (await home.serve()).connect({ demo: true, ...options });
    assert.deepEqual(await saved(again), chosen);

    await again.call('reset_demo_scenario');
    const reset = await read(again);
    assertHas(reset, { ...AT_FIRST, routine: first.routine, schedule: first.schedule });
    assert.ok(reset.revision > chosen.revision, 'a revision is never used twice');
  });
}

test("the demo's story on the command line, one process a step", async (t) => {
  const home = Home.create(t);
  const call = (tool, args = {}) => home.json(['call', tool, JSON.stringify(args), '--demo']);
  const change = async (changes) =>
    call('execute_approved_action', yesTo(await call('draft_update', { changes })));
  assertHas(await call('read_departure'), AT_FIRST);
  await change(SLIP);
  assertHas(await call('read_departure'), SLIPPED);
  await change({ edits: [{ task: 'sam-wash', minutes: 3 }] });
  assertHas(await call('read_departure'), RESCUED);
  assert.equal((await home.call('read_departure')).has_morning, false);
});

test('a draft shows before and after, changes nothing, and applies once', async (t) => {
  const { demo } = await serveDemo(t);
  const before = await saved(demo);
  const plan = await draft(demo, SLIP);
  assert.equal(plan.actions[0].status, 'proposed');
  assert.match(plan.actions[0].summary, /lunches.*bathroom.* 7:52/);
  assertHas(plan.before, { finish: '07:59', routine: before.routine });
  assertHas(plan.after, SLIPPED);
  assert.deepEqual(await saved(demo), before);

  proven(await approve(demo, plan));
  const after = await saved(demo);
  assertHas(after, { revision: before.revision + 1, routine: plan.after.routine });
  await demo.refusal('execute_approved_action', yesTo(plan));
  assert.equal((await demo.call('verify_action_status', idsOf(plan))).verdict, 'done-and-proven');
  assert.deepEqual(await saved(demo), after);
});

test('a draft that is declined, or whose morning has changed, does nothing', async (t) => {
  const { demo } = await serveDemo(t);
  const declined = await draft(demo, { deadline: '08:20' });
  await demo.call('execute_approved_action', noTo(declined));
  const stale = await draft(demo, { deadline: '08:10' });
  await apply(demo, SLIP);
  const before = await saved(demo);
  await demo.refusal('execute_approved_action', yesTo(declined));
  assert.match(await demo.refusal('execute_approved_action', yesTo(stale)), /changed|stale/);
  assert.deepEqual(await saved(demo), before);
  assert.equal(before.routine.deadline, '08:00');
});

test('a reset refuses an earlier draft, even of the very same morning', async (t) => {
  const { demo } = await serveDemo(t);
  const plan = await draft(demo, SLIP);
  await demo.call('reset_demo_scenario');
  await demo.refusal('execute_approved_action', yesTo(plan));
  assertHas(await read(demo), AT_FIRST);
  assertHas(await apply(demo, SLIP), SLIPPED);
});

test('of two drafts approved at one moment, one applies', async (t) => {
  const { demo } = await serveDemo(t);
  const { revision } = await read(demo);
  const plans = [
    await draft(demo, { deadline: '08:10' }),
    await draft(demo, { deadline: '08:20' }),
  ];
  const execute = (plan) =>
    demo.mcp.callTool({
      name: 'execute_approved_action',
      arguments: { ...yesTo(plan), wait_ms: 25_000 },
    });
  await Promise.all(plans.map(execute));
  assert.equal((await read(demo)).revision, revision + 1);
});

test('a waiting draft survives a restart', async (t) => {
  const { home, server, demo } = await serveDemo(t);
  const plan = await draft(demo, SLIP);
  await server.kill();
  const again = await (await home.serve()).connect({ demo: true });
  assert.equal(await statusOf(again, plan), 'proposed');
  proven(await approve(again, plan));
  assertHas(await read(again), SLIPPED);
});

test('a time given to read_departure is a what-if', async (t) => {
  const { demo } = await serveDemo(t);
  const before = await saved(demo);
  const { latest_start: latest } = await read(demo);
  assert.equal(latest, '07:41');
  assertHas(await read(demo, { now: latest }), { what_if: true, finish: '08:00' });
  assertHas(await read(demo, { now: '07:42' }), { status: 'INFEASIBLE' });
  assert.deepEqual(await saved(demo), before);
});

test('resetting the demo leaves its receipts sound, and is not for the owner', async (t) => {
  const { server, demo } = await serveDemo(t);
  await apply(demo, SLIP);
  await demo.call('reset_demo_scenario');
  assert.equal((await demo.call('verify_receipts')).ok, true);
  assert.ok(!(await server.connect()).tools.has('reset_demo_scenario'));
});
