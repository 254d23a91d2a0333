// What goes over the wire in the versions that have a handshake.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { SESSION_VERSIONS } from '../support/client.mjs';
import { Home } from '../support/kept.mjs';
import { initialize, notification, rpc, toolCall, Wire } from '../support/wire.mjs';

test('on the wire', async (t) => {
  const wire = await Wire.to(await Home.create(t).serve());

  await t.test('a supported version is echoed, and any other gets the newest', async () => {
    const agreed = async (version) => (await wire.post(initialize(version))).json.result;
    for (const version of SESSION_VERSIONS) {
      assert.equal((await agreed(version)).protocolVersion, version);
    }
    assert.equal((await agreed('2024-01-01')).protocolVersion, '2025-11-25');
  });

  await t.test('ids come back with their own type', async () => {
    for (const id of ['4e3bdaee-0', '7', '', 'é "quoted"', 7, 0, -1, Number.MAX_SAFE_INTEGER]) {
      assert.equal((await wire.post(rpc('ping', {}, id))).json.id, id);
      assert.equal((await wire.post(rpc('no/such/method', {}, id))).json.id, id);
    }
    const { text } = await wire.post('{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}');
    assert.match(text, /"id":\s*9007199254740993\b/);
  });

  await t.test('a notification or a response gets an empty 202', async () => {
    for (const message of [
      notification('notifications/initialized'),
      notification('notifications/cancelled', { requestId: 'never sent' }),
      notification('notifications/unheard-of'),
      { jsonrpc: '2.0', id: 'never asked', result: {} },
    ]) {
      const { status, text } = await wire.post(message);
      assert.deepEqual({ status, text }, { status: 202, text: '' });
    }
  });

  await t.test('a tool can be called with no handshake, session or version header', async () => {
    assert.deepEqual((await wire.tool('list_receipts')).structuredContent.receipts, []);
  });

  await t.test('any Accept is served, as JSON unless it asks for events', async () => {
    for (const accept of [undefined, '*/*', 'application/json', 'text/html', 'application/*']) {
      const reply = await wire.post(toolCall('list_receipts'), { accept });
      assert.equal(reply.status, 200, accept);
      assert.match(reply.headers['content-type'], /^application\/json/, accept);
      assert.ok(reply.json.result.structuredContent);
    }
    const events = await wire.post(toolCall('list_receipts'), { accept: 'text/event-stream' });
    assert.ok(events.isStream);
    assert.ok(events.json.result.structuredContent);
  });

  await t.test('an unsupported version header gets 400', async () => {
    for (const version of ['1999-01-01', 'latest']) {
      assert.equal(await wire.pingStatus({ 'mcp-protocol-version': version }), 400);
    }
  });

  await t.test('a batch is served under 2025-03-26 only', async () => {
    const batch = [
      rpc('ping', {}, 'a'),
      notification('notifications/x'),
      toolCall('get_household'),
    ];
    const { messages } = await (await wire.session('2025-03-26')).post(batch);
    assert.deepEqual(messages.map(({ id }) => id).sort(), [1, 'a']);
    assert.ok(messages.every(({ result }) => result));

    for (const version of ['2025-06-18', '2025-11-25']) {
      const session = await wire.session(version);
      const reply = await session.post(batch, { 'mcp-protocol-version': version });
      assert.deepEqual([reply.status, reply.json.error.code], [400, -32600]);
    }
  });

  await t.test('protocol errors have their codes', async () => {
    const codeOf = async (message) => (await wire.post(message)).json.error.code;
    assert.equal(await codeOf(rpc('no/such/method')), -32601);
    assert.equal(await codeOf(toolCall('no_such_tool')), -32602);
    assert.equal(await codeOf(rpc('prompts/get', { name: 'no_such_prompt' })), -32602);
    assert.equal(await codeOf(rpc('resources/read', { uri: 'kept://nothing' })), -32002);
  });

  await t.test('a request to run as a task is answered at once instead', async () => {
    const { json } = await wire.post(rpc('tools/call', { name: 'get_household', task: {} }));
    assert.ok(json.result.structuredContent);
  });

  await t.test('other methods get 405, and other skills 404', async () => {
    assert.equal((await wire.send('PUT', '/mcp', rpc('ping'))).status, 405);
    assert.equal((await wire.send('POST', '/mcp/gardening', rpc('ping'))).status, 404);
  });
});
