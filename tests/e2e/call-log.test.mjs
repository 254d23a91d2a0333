// The log of the latest MCP calls.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  assertHas,
  assertOutOfScope,
  propose,
  serveHousehold,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { rpc, Wire } from '../support/wire.mjs';

const logOf = async (client) => (await client.call('get_call_log')).calls;

test('the call log', async (t) => {
  const { home, server, owner } = await serveHousehold(t);

  await t.test('holds each call and refusal, newest first, with who made it', async () => {
    const assistant = await server.connect({ scopes: 'read', name: 'Kitchen speaker' });
    const result = await assistant.call('list_receipts', { limit: 3 });
    const message = await assistant.refusal('get_receipt', { receipt_id: 'none' });
    const [refused, answered] = await logOf(owner);
    assertHas(refused, { tool: 'get_receipt', ok: false, result: message });
    assertHas(answered, { tool: 'list_receipts', ok: true, arguments: '{"detail":true,"limit":3}' });
    assert.deepEqual(JSON.parse(answered.result), result);
    assert.match(answered.by, /Kitchen speaker/);
  });

  await t.test(
    "holds what a browser did or was refused, and none of its page's reads",
    async () => {
      const browser = await Wire.signedIn(server);
      await owner.call('clear_call_log');
      for (const tool of [
        'get_today',
        'get_household',
        'list_plans',
        'read_departure',
        'get_access',
      ])
        assert.ok(!(await browser.tool(tool)).isError, tool);
      await browser.tool('prepare_recovery_context');
      await browser.tool('set_preferences');
      await browser.tool('get_receipt', { receipt_id: 'none' });
      await browser.tool('set_preferences', { daily_pushes: 5 });
      await browser.tool('prepare_recovery_context', { kind: 'commute_delay', delay_minutes: 5 });
      await owner.call('get_today');
      assert.deepEqual((await logOf(owner)).map(({ tool }) => tool).reverse(), [
        'get_receipt',
        'set_preferences',
        'prepare_recovery_context',
        'get_today',
      ]);
    },
  );

  await t.test('is for an admin of the same household', async () => {
    const assistant = await server.connect({ scopes: 'read,report,propose,approve' });
    await assertOutOfScope(assistant, 'get_call_log');
    await assertOutOfScope(assistant, 'clear_call_log');
    await assert.rejects(assistant.mcp.readResource({ uri: 'kept://logs' }));
    assert.deepEqual(await logOf(await server.connect({ demo: true })), []);
  });

  await t.test('holds no token and no PIN', async () => {
    const pin = '73915286';
    const token = await home.token({ scopes: 'read,propose,approve', pin });
    const assistant = await server.connect({ token });
    const plan = await propose(assistant, tidyDownloads);
    await assistant.call('execute_approved_action', { ...yesTo(plan), pin });
    const log = JSON.stringify(await logOf(owner));
    assert.ok(log.includes(plan.plan_id));
    assert.ok(!log.includes(pin) && !log.includes(token));
  });

  await t.test('cuts a huge call short, and says so', async () => {
    await owner.refusal('get_receipt', { receipt_id: 'é'.repeat(100_000) });
    const [call] = await logOf(owner);
    assert.ok(call.truncated && call.arguments.length < 20_000);
  });

  await t.test('tells a subscriber of a new call', async () => {
    const tab = await (await Wire.to(server)).session();
    const { reply, hangUp } = tab.begin('GET', '/mcp');
    const stream = await reply;
    await tab.post(rpc('resources/subscribe', { uri: 'kept://logs' }));
    await owner.call('get_household');
    const { params } = await stream.received('notifications/resources/updated');
    assert.equal(params.uri, 'kept://logs');
    hangUp();
  });

  await t.test('keeps the latest 200 over a restart, until it is cleared', async () => {
    const wire = await Wire.to(server);
    for (let n = 1; n <= 210; n++) await wire.tool('get_receipt', { receipt_id: `call ${n}` });
    await server.stop();

    const again = await (await home.serve()).connect();
    const asked = (await logOf(again)).map((call) => JSON.parse(call.arguments).receipt_id);
    assert.deepEqual([asked.length, asked[0], asked.at(-1)], [200, 'call 210', 'call 11']);

    await again.call('clear_call_log');
    assert.deepEqual(await logOf(again), []);
    assert.equal((await again.call('list_receipts')).receipts.length, 1);
  });
});
