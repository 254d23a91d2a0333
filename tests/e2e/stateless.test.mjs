// Protocol 2026-07-28 on the product's own endpoint.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { STATELESS_VERSION } from '../support/client.mjs';
import { Home } from '../support/kept.mjs';
import { META, rpc, stateless, toolCall, Wire } from '../support/wire.mjs';

const failureOf = ({ status, json }) => [status, json.error?.code];

test('under the stateless protocol', async (t) => {
  const wire = await Wire.to(await Home.create(t).serve());
  const post = (message, meta) => wire.post(...stateless(message, meta));

  await t.test('server/discover names the version, and offers no session', async () => {
    const { json, headers } = await post(rpc('server/discover'));
    assert.ok(json.result.supportedVersions.includes(STATELESS_VERSION));
    assert.ok(json.result.capabilities.tools);
    assert.equal(headers['mcp-session-id'], undefined);
  });

  await t.test('a result says that it is complete, and who sent it', async () => {
    const { result } = (await post(toolCall('get_household'))).json;
    assert.equal(result.resultType, 'complete');
    assert.match(result._meta[`${META}serverInfo`].name, /kept/i);
  });

  await t.test("what depends on the token is never cached as everyone's", async () => {
    for (const message of [rpc('tools/list'), rpc('resources/read', { uri: 'kept://receipts' })]) {
      const { result } = (await post(message)).json;
      assert.equal(result.cacheScope, 'private');
      assert.ok(result.ttlMs >= 0);
    }
  });

  await t.test('headers that are missing or unlike the body get -32020', async () => {
    const [body, headers] = stateless(toolCall('get_household'));
    for (const change of [
      { 'mcp-method': undefined },
      { 'mcp-method': 'tools/list' },
      { 'mcp-name': undefined },
      { 'mcp-name': 'list_receipts' },
      { 'mcp-protocol-version': undefined },
      { 'mcp-protocol-version': '2025-11-25' },
    ]) {
      const reply = await wire.post(body, { ...headers, ...change });
      assert.deepEqual(failureOf(reply), [400, -32020], Object.entries(change).join());
    }
  });

  await t.test('Mcp-Name may be base64', async () => {
    const [body, headers] = stateless(toolCall('get_household'));
    const name = `=?base64?${Buffer.from('get_household').toString('base64')}?=`;
    assert.ok((await wire.post(body, { ...headers, 'mcp-name': name })).json.result);
  });

  await t.test('an unsupported version gets -32022 and the list', async () => {
    const reply = await post(rpc('tools/list'), { protocolVersion: '2031-01-01' });
    assert.deepEqual(failureOf(reply), [400, -32022]);
    assert.equal(reply.json.error.data.requested, '2031-01-01');
    assert.ok(reply.json.error.data.supported.includes(STATELESS_VERSION));
  });

  await t.test("a request without the client's capabilities gets -32602", async () => {
    const reply = await post(rpc('tools/list'), { clientCapabilities: undefined });
    assert.deepEqual(failureOf(reply), [400, -32602]);
  });

  await t.test('the methods that went away get 404', async () => {
    for (const method of ['ping', 'logging/setLevel', 'resources/subscribe', 'no/such/method']) {
      assert.deepEqual(failureOf(await post(rpc(method))), [404, -32601], method);
    }
  });

  await t.test('a missing resource gets -32602', async () => {
    const { json } = await post(rpc('resources/read', { uri: 'kept://nothing' }));
    assert.equal(json.error.code, -32602);
  });
});
