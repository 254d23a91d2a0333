// The demo's five scenarios, on its simulated services.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { serveDemo } from '../support/departure.mjs';
import { affected, indexOf, optionFor } from '../support/family.mjs';
import {
  approve,
  assertHas,
  assertOutOfScope,
  assertVerdict,
  idsOf,
  noTo,
  proven,
  statusOf,
} from '../support/household.mjs';
import { until } from '../support/until.mjs';

const SCENARIOS = {
  pickup_at_risk: ['commute_delay', ['message']],
  flight_delayed: ['flight_delayed', ['calendar_change', 'message']],
  flight_cancelled: ['flight_cancelled', ['booking']],
  delivery_late: ['delivery_late', ['booking', 'message']],
  meeting_overrun: ['meeting_overrun', ['calendar_change']],
};

test('the demo', async (t) => {
  const { server, demo } = await serveDemo(t);
  const context = (report) => demo.call('prepare_recovery_context', report);
  const propose = (args) => demo.call('propose_recovery_plan', args);
  const events = async () => (await demo.call('get_calendar_events')).events;
  const begin = async (scenario, fault) => {
    await demo.call('set_demo_scenario', { scenario, fault });
    return context();
  };
  const rideIn = ({ options }) => options.find(({ kind }) => kind === 'ride');
  const first = await context();

  await t.test('begins with the pickup, and then dinner, at risk', () => {
    assertHas(first, { simulated: true, scenario: 'pickup_at_risk', now: '16:50', budget: 25 });
    const [pickup, dinner] = first.impact.nodes.slice(1);
    assert.match(`${pickup.title}, then ${dinner.title}`, /pick.*, then .*dinner/i);
    assert.deepEqual([pickup.depth, dinner.depth], [1, 2]);
    assert.ok(first.impact.edges.some(({ from, to }) => from === pickup.id && to === dinner.id));
    for (const { source } of first.impact.edges) assert.match(source, /\w/);
  });

  await t.test('offers Jordan, who is cheaper, and a ride, which is sooner', () => {
    const jordan = optionFor(first, /Jordan/);
    assertHas(jordan, { arrival: '17:24', cost: 0, buffer_minutes: 6, recommended: true });
    assertHas(rideIn(first), { arrival: '17:13', cost: 18, buffer_minutes: 17, eligible: true });
    assert.equal(first.recommendation.option_id, jordan.option_id);
    assert.match(first.recommendation.why, /\$18.* 11 minutes/);
    assert.equal(optionFor(first, /Gran/).eligible, false);
    assert.match(optionFor(first, /Gran/).reason, /late/);
  });

  await t.test('follows the priority, budget, deadline and delay as they are edited', async () => {
    assert.equal(rideIn(await context({ priority: 'larger_buffer' })).recommended, true);

    const poorer = await context({ budget: 10 });
    assert.match(rideIn(poorer).reason, /budget/);
    assert.equal(optionFor(poorer, /Jordan/).recommended, true);
    assert.match(
      await demo.refusal('propose_recovery_plan', { option_id: rideIn(poorer).option_id }),
      /budget/,
    );

    const sooner = await context({ budget: 25, priority: 'lower_cost', deadline: '17:20' });
    assert.equal(optionFor(sooner, /Jordan/).eligible, false);
    assert.equal(rideIn(sooner).recommended, true);

    assert.equal((await context({ deadline: '5:20' })).deadline, '17:20');
    const harmless = await context({ deadline: '', delay_minutes: 1 });
    assert.deepEqual([affected(harmless), harmless.options], [[], []]);
    assert.equal((await propose()).plan_id, undefined);
  });

  await t.test('counts what money buys in arrival time, though dinner moves too', async () => {
    const { recommendation } = await begin('meeting_overrun');
    assert.equal(recommendation.trade, '$18 more buys 21 minutes off the arrival time');
  });

  await t.test('makes actions of the chosen option alone', async () => {
    const plan = await propose({ option_id: rideIn(await begin('pickup_at_risk')).option_id });
    assertHas(plan.actions[indexOf(plan, 'booking')].preview, { cost: 18, simulated: true });
    assert.ok(!plan.actions.some(({ preview }) => preview.purpose === 'ask'));
  });

  for (const [scenario, [kind, actions]] of Object.entries(SCENARIOS)) {
    await t.test(`${scenario} runs to the end, labelled as simulated`, async () => {
      const { scenarios, disruption, impact } = await begin(scenario);
      assert.equal(disruption.kind, kind);
      const { request } = scenarios.find((each) => each.scenario === scenario);
      assert.deepEqual(affected(await context({ request })), affected({ impact }), request);

      const plan = await propose();
      for (const action of actions) indexOf(plan, action);
      assert.ok(plan.actions.every(({ status }) => status === 'proposed'));
      for (const index of plan.actions.keys()) {
        const receipt = await approve(demo, plan, index);
        assert.equal(proven(receipt).simulated, true);
        assert.match(receipt.speech, /simulated|demo/i);
        assert.equal(receipt.demo, true);
      }
      assert.equal((await demo.call('verify_receipts')).ok, true);
    });
  }

  await t.test('says on a pickup receipt that the handover is not proven', async () => {
    await begin('pickup_at_risk');
    const plan = await propose();
    const { steps } = await approve(demo, plan, indexOf(plan, 'message', { purpose: 'ask' }));
    assert.match(steps[0].not_proven.join(), /handover|handed over|collected/);
    await until('the cover', async () => (await context()).covers[0]?.status === 'covered');
  });

  await t.test('moves dinner with its reminder, or on a decline nothing', async () => {
    await begin('meeting_overrun');
    const before = await events();
    const declined = await propose();
    const move = indexOf(declined, 'calendar_change');
    const receipt = await demo.settled(
      await demo.call('execute_approved_action', noTo(declined, move)),
    );
    assertVerdict(receipt, 'declined');
    assert.equal(receipt.steps[0].evidence.unchanged, true);
    assert.deepEqual(await events(), before);

    const plan = await propose();
    const { title, reminders } = plan.actions[indexOf(plan, 'calendar_change')].preview;
    assert.match(title, /dinner/i);
    assert.equal(reminders, 1);
    proven(await approve(demo, plan, indexOf(plan, 'calendar_change')));
    const startIn = (all) => all.find((event) => event.title === title).start;
    assert.ok(startIn(await events()) > startIn(before));
  });

  await t.test('offers a backup as a new proposal when the provider fails', async () => {
    await begin('delivery_late', 'provider_fails');
    const plan = await propose();
    const primary = indexOf(plan, 'booking');
    assertVerdict(await approve(demo, plan, primary), 'failed');
    const note = { ...idsOf(plan, indexOf(plan, 'message')), approved: true };
    await demo.refusal('execute_approved_action', note);

    const backup = await demo.call('find_recovery_options', idsOf(plan, primary));
    const index = indexOf(backup, 'booking');
    assert.notEqual(backup.plan_id, plan.plan_id);
    assert.equal(backup.actions[index].status, 'proposed');
    assert.notEqual(backup.actions[index].preview.provider, plan.actions[primary].preview.provider);
    proven(await approve(demo, backup, index));
    assert.equal(await statusOf(demo, plan, primary), 'failed');
  });

  await t.test('offers no backup when none can work', async () => {
    await begin('pickup_at_risk', 'provider_fails');
    const plan = await propose({
      option_id: rideIn(await context({ deadline: '17:20' })).option_id,
    });
    const ride = indexOf(plan, 'booking');
    assertVerdict(await approve(demo, plan, ride), 'failed');
    assert.equal((await demo.call('find_recovery_options', idsOf(plan, ride))).plan_id, undefined);
  });

  for (const [fault, status] of [
    ['contact_declines', 'failed'],
    ['contact_silent', 'waiting'],
  ]) {
    await t.test(`leaves the pickup open on ${fault}, and has the ride left`, async () => {
      await begin('pickup_at_risk', fault);
      const plan = await propose();
      const ask = indexOf(plan, 'message', { purpose: 'ask' });
      await approve(demo, plan, ask);
      assert.equal(await statusOf(demo, plan, ask), status);
      assert.notEqual((await context()).covers[0].status, 'covered');
      indexOf(await demo.call('find_recovery_options', idsOf(plan, ask)), 'booking');
    });
  }

  await t.test('proves on a retry what could not be read back', async () => {
    await begin('meeting_overrun', 'read_back_fails');
    const plan = await propose();
    const move = indexOf(plan, 'calendar_change');
    assertVerdict(await approve(demo, plan, move), 'done-unverified');
    proven(await demo.settled(await demo.call('verify_action_status', idsOf(plan, move))));
  });

  await t.test('answers each reading tool', async () => {
    await begin('pickup_at_risk');
    const constraints = await demo.call('get_user_constraints');
    assertHas(constraints, { budget: 25, priority: 'lower_cost' });
    assert.ok(constraints.protected_plans.length > 0);
    assert.equal((await demo.call('get_travel_status')).delay_minutes, 40);
    assert.equal(optionFor(await demo.call('find_pickup_options'), /Jordan/).recommended, true);

    await begin('delivery_late');
    assert.equal((await demo.call('get_delivery_status')).disruption.kind, 'delivery_late');
    const { alternatives } = await demo.call('find_alternatives');
    assert.ok(alternatives.some(({ available }) => available));
  });

  await t.test('has a week with a gap, which a helper fills until a reset', async () => {
    await demo.call('reset_demo_scenario');
    const gaps = async () =>
      (await demo.call('get_week')).problems.filter(
        ({ kind, date }) => kind === 'nobody_free' && date > first.date,
      );
    const before = await gaps();
    const plan = await demo.call('draft_cover', { run_ids: before[0].run_ids });
    for (const index of plan.actions.keys())
      assert.equal(proven(await approve(demo, plan, index)).simulated, true);
    await until('the gap to be filled', async () => (await gaps()).length === before.length - 1);
    await demo.call('reset_demo_scenario');
    assert.equal((await gaps()).length, before.length);
  });

  await t.test('is put back by a reset, which lapses what was waiting', async () => {
    await begin('meeting_overrun');
    const plan = await propose();
    await demo.call('reset_demo_scenario');
    const { scenario, impact, options, covers, events } = first;
    assertHas(await context(), { scenario, impact, options, covers, events });
    assert.equal(await statusOf(demo, plan), 'stale');
  });

  await t.test("leaves nothing in the owner's household", async () => {
    const owner = await server.connect();
    await assertOutOfScope(owner, 'set_demo_scenario', { scenario: 'pickup_at_risk' });
    const own = await owner.call('prepare_recovery_context');
    assertHas(own, { simulated: false, disruption: undefined, events: [], plans: [] });
    await demo.refusal('set_demo_scenario', { scenario: 'alien_landing' });
  });
});
