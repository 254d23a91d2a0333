// Switching skills and outside services offline.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { serveDemo } from '../support/departure.mjs';
import { indexOf, optionFor } from '../support/family.mjs';
import { approve, assertHas, assertOutOfScope } from '../support/household.mjs';

const moduleIn = ({ modules }, name) => modules.find(({ module }) => module === name);

test('modules', async (t) => {
  const { home, server, demo } = await serveDemo(t);
  const owner = await server.connect();
  const context = () => demo.call('prepare_recovery_context');
  const whileOffline = async (module, check) => {
    await demo.call('set_module_offline', { module, offline: true });
    await check().finally(() => demo.call('set_module_offline', { module, offline: false }));
  };
  const assertBlocked = ({ blockers }, service) =>
    assert.match(blockers.find((each) => each.service === service).reason, /offline/);

  await t.test('hold each listed tool exactly once', async () => {
    for (const client of [owner, demo]) {
      const { modules } = await client.call('get_modules');
      const tools = modules.flatMap((module) => module.tools);
      assert.deepEqual(tools.sort(), [...client.tools.keys()].sort());
    }
  });

  await t.test('say what is simulated, and what is not set up', async () => {
    assert.equal(moduleIn(await demo.call('get_modules'), 'calendar').health, 'simulated');
    assert.equal(moduleIn(await owner.call('get_modules'), 'calendar').health, 'not_set_up');
  });

  await t.test('an offline skill refuses its tools, in that household alone', () =>
    whileOffline('recovery', async () => {
      assert.match(await demo.refusal('get_calendar_events'), /offline/);
      await demo.call('read_departure');
      await owner.call('get_calendar_events');
    }),
  );

  await t.test('an offline calendar has its events withheld', () =>
    whileOffline('calendar', async () => {
      const now = await context();
      assertBlocked(now, 'calendar');
      assertHas(now, { events: [], options: [] });
      assert.match(now.speech, /offline/);
      const listed = await demo.call('get_calendar_events');
      assert.deepEqual(listed.events, []);
      assert.match(listed.speech, /offline/);
    }),
  );

  await t.test('offline rides are shown disabled, and cannot be chosen', () =>
    whileOffline('rides', async () => {
      const now = await context();
      assertBlocked(now, 'rides');
      const ride = now.options.find(({ kind }) => kind === 'ride');
      assertHas(ride, { service_up: false, eligible: false });
      await demo.refusal('propose_recovery_plan', { option_id: ride.option_id });
    }),
  );

  await t.test(
    'with messages offline, a plan holds none, and one that waited is not sent',
    async () => {
      const earlier = await demo.call('propose_recovery_plan');
      await whileOffline('messages', async () => {
        const receipt = await approve(demo, earlier, indexOf(earlier, 'message'));
        assertHas(receipt.steps[0], { ok: false, verified: false });
        assertHas(optionFor(await context(), /Jordan/), { service_up: false, eligible: false });
        const { actions } = await demo.call('propose_recovery_plan');
        assert.ok(actions.length > 0 && actions.every(({ action }) => action !== 'message'));
      });
    },
  );

  for (const [service, scenario, tool] of [
    ['flights', 'flight_cancelled', 'get_travel_status'],
    ['deliveries', 'delivery_late', 'get_delivery_status'],
  ]) {
    await t.test(`offline ${service} offer nothing to book`, async () => {
      await demo.call('set_demo_scenario', { scenario });
      await whileOffline(service, async () => {
        const status = await demo.call(tool);
        assertBlocked(status, service);
        assert.deepEqual(status.readings, []);
        const { options } = await context();
        assert.ok(!options.some(({ kind, eligible }) => kind === 'rebook' && eligible));
      });
    });
  }

  await t.test('only an admin switches, and never the core', async () => {
    const assistant = await server.connect({ scopes: 'read,report,propose,approve' });
    await assertOutOfScope(assistant, 'set_module_offline', { module: 'rides', offline: true });
    const core = (await owner.call('get_modules')).modules.find(({ kind }) => kind === 'core');
    for (const module of [core.module, 'teleport']) {
      await owner.refusal('set_module_offline', { module, offline: true });
    }
  });

  await t.test('a switch outlasts a restart', async () => {
    await owner.call('set_module_offline', { module: 'chores', offline: true });
    await server.stop();
    const chores = moduleIn(await home.call('get_modules'), 'chores');
    assertHas(chores, { offline: true, health: 'offline' });
  });
});
