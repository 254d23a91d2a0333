// Bad input gets a clear refusal, and the server goes on.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { MIB } from '../support/files.mjs';
import { serveHousehold, step, taskOf } from '../support/household.mjs';
import { sendRaw } from '../support/socket.mjs';
import { rpc, toolCall, Wire } from '../support/wire.mjs';

const WRONG_VALUES = {
  string: [7, true, [], {}],
  integer: ['seven', 1.5, true, [], 1e30],
  boolean: ['true', 1, []],
  array: ['[a', 7, {}],
  object: ['a', 7, []],
};

/** A ping nested `depth` deep in all. */
const nestedPing = (depth) =>
  `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}}`;

test('bad input', async (t) => {
  const { server, owner } = await serveHousehold(t);
  const wire = await Wire.to(server);
  const failureOf = async (body) => {
    const { status, json } = await wire.post(body);
    assert.ok(json.error?.message, `${status} for ${JSON.stringify(body).slice(0, 80)}`);
    return [status, json.error.code];
  };
  const head = (...lines) =>
    ['POST /mcp HTTP/1.1', 'Host: localhost', `Authorization: ${wire.headers.authorization}`]
      .concat('Content-Type: application/json', ...lines, '\r\n')
      .join('\r\n');

  await t.test('that is not JSON gets -32700', async () => {
    const invalidUtf8 = Buffer.from('{"jsonrpc":"2.0","id":"\xff","method":"ping"}', 'latin1');
    for (const body of [
      '',
      '{',
      'ping',
      '{"id":1,}',
      '{} {}',
      '\0',
      '{"id":"\\ud800"}',
      invalidUtf8,
    ]) {
      assert.deepEqual(await failureOf(body), [400, -32700]);
    }
  });

  await t.test('that is not JSON-RPC gets -32600', async () => {
    const ping = rpc('ping');
    const ids = [null, true, 1.5, {}, []].map((id) => ({ ...ping, id }));
    for (const body of [
      ...['7', 'null', '"ping"', '{}', '[]'],
      ...ids,
      { ...ping, jsonrpc: '1.0' },
      { ...ping, jsonrpc: undefined },
      { ...ping, method: 7 },
      { ...ping, method: undefined },
    ]) {
      assert.deepEqual(await failureOf(body), [400, -32600], JSON.stringify(body));
    }
  });

  await t.test(
    'in the parameters of a method is a JSON-RPC error, never an internal one',
    async () => {
      for (const [method, params] of [
        ['tools/call', 'list_receipts'],
        ['tools/call', {}],
        ['tools/call', { name: 7 }],
        ['tools/call', { name: 'list_receipts', arguments: [] }],
        ['tools/call', { name: 'list_receipts', _meta: 7 }],
        ['initialize', { protocolVersion: 7 }],
        ['resources/read', { uri: 7 }],
        ['resources/subscribe', {}],
        ['prompts/get', { name: 'tidy_folder', arguments: { folder: 7 } }],
        ['completion/complete', { ref: 7, argument: [] }],
        ['logging/setLevel', { level: 7 }],
      ]) {
        const [, code] = await failureOf(rpc(method, params));
        assert.ok(
          [-32600, -32602].includes(code),
          `${code} for ${JSON.stringify([method, params])}`,
        );
      }
    },
  );

  await t.test('of the wrong type, for any argument of any tool, is refused by name', async () => {
    const example = ({ type, enum: choices, minimum = 1 }) =>
      choices?.[0] ?? { string: 'x', integer: minimum, boolean: false, array: [], object: {} }[type];
    for (const { name, inputSchema } of owner.tools.values()) {
      const { properties = {}, required = [] } = inputSchema;
      const valid = Object.fromEntries(required.map((key) => [key, example(properties[key])]));
      const assertNames = async (key, value) => {
        const message = await owner.refusal(name, { ...valid, [key]: value });
        assert.ok(message.includes(key), `${name}(${key}: ${JSON.stringify(value)}): ${message}`);
      };
      await assertNames('surprise', 1);
      for (const key of required) await assertNames(key, undefined);
      for (const [key, { type }] of Object.entries(properties)) {
        for (const value of WRONG_VALUES[type] ?? []) await assertNames(key, value);
      }
    }
  });

  await t.test('that is out of range, or a bad step, is refused', async () => {
    for (const limit of [0, -1, 1e9]) await owner.refusal('list_receipts', { limit });
    for (const args of [
      { task: 'check the disk', wait_ms: 25_001 },
      { task: 'x'.repeat(MIB) },
      taskOf(7),
      taskOf(step('format_disk')),
      taskOf(step('file_backup', { source_dir: 'Photos' })),
      taskOf(step('dir_snapshot', { path: 7 })),
      taskOf(step('dir_snapshot', { path: '' })),
      taskOf(step('dir_snapshot', { path: `Photos/${'x'.repeat(5000)}` })),
      taskOf(step('file_organize', { source_dir: 'Downloads', by: 'colour' })),
      taskOf(...Array(10_000).fill(step('sys_check'))),
    ]) {
      await owner.refusal('run_task', args);
    }
  });

  await t.test('nested deeper than 64 gets 400', async () => {
    assert.equal((await wire.post(nestedPing(64))).status, 200);
    for (const depth of [65, 1_000_000]) assert.equal((await failureOf(nestedPing(depth)))[0], 400);
    const brackets = toolCall('get_receipt', { receipt_id: `"${'['.repeat(70)}` });
    assert.equal((await wire.post(brackets)).status, 200, 'brackets in a string are not nesting');
    const signIn = await new Wire(server).send('POST', '/api/sign-in', nestedPing(1000));
    assert.equal(signIn.status, 400);
  });

  await t.test('over 4 MiB gets 413', async () => {
    const pingOf = (bytes) => JSON.stringify(rpc('ping')).padEnd(bytes);
    assert.equal((await wire.post(pingOf(4 * MIB))).status, 200);
    assert.equal((await wire.post(pingOf(4 * MIB + 1))).status, 413);
    assert.equal(
      (await wire.post(pingOf(5 * MIB), { 'transfer-encoding': 'chunked' })).status,
      413,
    );
    // The refusal does not wait for the body.
    const announced = await sendRaw(server, head('Content-Length: 9000000000'));
    assert.equal(await announced.status(), 413);
  });

  await t.test('that is not HTTP gets 400, and endless headers 431', async () => {
    for (const text of ['\x16\x03\x01 hello\r\n\r\n', head('Content-Length: minus one')]) {
      assert.equal(await (await sendRaw(server, text)).status(), 400);
    }
    const endless = await sendRaw(server, head(`Padding: ${'x'.repeat(200_000)}`));
    assert.ok([400, 431].includes(await endless.status()));
  });

  assert.deepEqual((await owner.call('list_receipts')).receipts, []);
});
