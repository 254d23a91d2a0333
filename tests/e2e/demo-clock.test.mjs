// The demo has one clock, which shows the story that is open.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { apply, read, serveDemo, SLIP } from '../support/departure.mjs';
import { indexOf, optionFor } from '../support/family.mjs';
import { approve, assertHas, proven } from '../support/household.mjs';
import { until } from '../support/until.mjs';

const DATE = '2026-10-19';

/** The steps of docs/demo.md. Each story yields between calls, so that the other can cut in. */
async function* morningStory(demo) {
  assertHas(await read(demo), { now: '07:40', deadline: '08:00', finish: '07:59' });
  yield;
  const slip = await demo.call('draft_update', { changes: SLIP });
  assert.deepEqual([slip.before.finish, slip.after.earliest_departure], ['07:59', '08:05']);
  yield;
  proven(await approve(demo, slip));
  yield;
  assertHas(await read(demo), { now: '07:48', status: 'INFEASIBLE', earliest_departure: '08:05' });
  yield;
  const { choices } = await demo.call('recovery_choices');
  const { changes } = choices.find(({ label }) => /three-minute wash/i.test(label));
  yield;
  const wash = await demo.call('draft_update', { changes });
  yield;
  proven(await approve(demo, wash));
  yield;
  assertHas(await read(demo), { now: '07:48', finish: '08:00', buffer_minutes: 0 });
}

async function* delayStory(demo) {
  const context = () => demo.call('prepare_recovery_context');
  const first = await context();
  assertHas(first, { now: '16:50', scenario: 'pickup_at_risk' });
  assertHas(optionFor(first, /Jordan/), { arrival: '17:24', cost: 0, recommended: true });
  yield;
  const { options } = await demo.call('find_pickup_options');
  assertHas(optionFor({ options }, /Demo Cabs/), { arrival: '17:13', cost: 18 });
  yield;
  const plan = await demo.call('propose_recovery_plan');
  for (const index of plan.actions.keys()) {
    yield;
    proven(await approve(demo, plan, index));
  }
  indexOf(plan, 'message', { purpose: 'ask', to: 'Jordan' });
  yield;
  await until('the cover', async () => (await context()).covers[0]?.status === 'covered');
  assertHas((await context()).disruption, { who: 'Sam', delay_minutes: 40 });
}

/** Whose turn it is, over and over: m for the morning, d for the delay, t for Today. */
const ORDERS = ['mmmmmmmmdddddddd', 'ddddddddmmmmmmmm', 'md', 'dtmt', 'mmd', 'ddm'];

test('the documented calls keep their results in any order', async (t) => {
  const { demo } = await serveDemo(t);
  for (const order of ORDERS) {
    await t.test(order, async () => {
      await demo.call('reset_demo_scenario');
      const stories = new Map(Object.entries({ m: morningStory(demo), d: delayStory(demo) }));
      for (let turn = 0; stories.size > 0; turn++) {
        const whose = order[turn % order.length];
        if (whose === 't') await demo.call('get_today');
        if ((await stories.get(whose)?.next())?.done) stories.delete(whose);
      }
    });
  }
});

test('Today shows one time', async (t) => {
  const { home, server, demo } = await serveDemo(t);
  const today = () => demo.call('get_today');
  const delaysIn = ({ attention }) => attention.filter(({ page }) => page === 'delays');

  await t.test("the morning's, where the delay has not happened yet", async () => {
    await demo.call('prepare_recovery_context');
    await read(demo);
    const shown = await today();
    assertHas(shown, { date: DATE, now: '07:40' });
    assertHas(shown.departure, { date: DATE, deadline: '08:00', on_time: true });
    assert.deepEqual(delaysIn(shown), []);
    assert.equal((await today()).now, '07:40');
  });

  await t.test("the delay's, where that morning is no longer to come", async () => {
    await demo.call('prepare_recovery_context');
    const shown = await today();
    assertHas(shown, { date: DATE, now: '16:50' });
    assert.notEqual(shown.departure?.date, DATE);
    assert.match(delaysIn(shown)[0].text, /School pickup/);
  });

  await t.test('each where it was left, over a restart too', async () => {
    await apply(demo, SLIP);
    assert.equal((await today()).now, '07:48');
    await demo.call('set_demo_scenario', { scenario: 'flight_cancelled' });
    const shown = await today();
    assert.equal(shown.now, '13:30');
    assert.ok(shown.attention.every(({ page }) => page !== 'morning'));
    await read(demo);
    await server.stop();
    assert.equal((await home.json(['call', 'get_today', '--demo'])).now, '07:48');
  });
});

test('every answer in the demo says so, once', async (t) => {
  const { demo } = await serveDemo(t);
  for (const tool of [
    ...['get_today', 'read_departure', 'recovery_choices', 'get_routines', 'get_household'],
    ...['prepare_recovery_context', 'propose_recovery_plan', 'list_plans', 'list_receipts'],
  ]) {
    const { speech } = await demo.call(tool);
    assert.match(speech, /^In the simulated demo: (?!.*simulated demo)/, tool);
  }
  assert.equal((await demo.call('get_household')).locale, 'en-GB');
});

test('picking a scenario leaves an offline service off', async (t) => {
  const { demo } = await serveDemo(t);
  await demo.call('prepare_recovery_context');
  await demo.call('set_module_offline', { module: 'rides', offline: true });
  await demo.call('set_demo_scenario', { scenario: 'meeting_overrun' });
  const { modules } = await demo.call('get_modules');
  assert.deepEqual(
    modules.filter(({ offline }) => offline).map(({ module }) => module),
    ['rides'],
  );
  const { options } = await demo.call('prepare_recovery_context');
  assertHas(optionFor({ options }, /Demo Cabs/), { service_up: false, eligible: false });
});
