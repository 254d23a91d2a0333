// The HTTP server: who can reach it, and what it serves besides MCP.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readText } from '../support/files.mjs';
import { propose, serveHousehold, tidyDownloads } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';
import { rpc, Wire } from '../support/wire.mjs';

/** The addresses on which something listens at `port`, in the kernel's hexadecimal. */
function listeningAddresses(port) {
  const hex = port.toString(16).toUpperCase().padStart(4, '0');
  const listeners = readText('/proc/net/tcp').matchAll(new RegExp(`(\\w+):${hex} \\S+ 0A `, 'g'));
  return [...listeners].map(([, address]) => address);
}

test('by default the server', async (t) => {
  const server = await Home.create(t).serve();
  const anyone = new Wire(server);
  const wire = await Wire.to(server);

  await t.test('listens on loopback alone', () => {
    assert.deepEqual(listeningAddresses(server.port), ['0100007F']);
  });

  await t.test('answers /health to anyone', async () => {
    assert.equal((await anyone.get('/health')).status, 200);
  });

  await t.test('serves the web app under a strict content policy', async () => {
    const types = { '/': /html/, '/app.js': /javascript/, '/app.css': /css/, '/icon.svg': /svg/ };
    for (const [path, type] of Object.entries(types)) {
      const { status, headers } = await anyone.get(path);
      assert.equal(status, 200, path);
      assert.match(headers['content-type'], type);
    }
    const policy = (await anyone.get('/')).headers['content-security-policy'];
    assert.match(policy, /default-src 'self'/);
    // A framed page could be tricked into a tap on Approve.
    assert.match(policy, /frame-ancestors 'none'/);
  });

  await t.test('serves no other file', async () => {
    for (const path of ['/kept.db', '/data/kept.db', '/../data/kept.db', '/%2e%2e/data/kept.db']) {
      assert.ok([400, 404].includes((await anyone.get(path)).status), path);
    }
  });

  await t.test('accepts loopback names as Host, and no others', async () => {
    for (const name of ['127.0.0.1', 'localhost', 'LOCALHOST', '[::1]']) {
      assert.equal(await wire.pingStatus({ host: `${name}:${server.port}` }), 200, name);
    }
    for (const host of ['elsewhere.example', 'localhost.elsewhere.example', '127.0.0.1.example']) {
      assert.equal(await wire.pingStatus({ host }), 403, host);
      assert.equal((await anyone.get('/', { host })).status, 403, host);
    }
  });

  await t.test('accepts its own Origin, and no foreign one', async () => {
    assert.equal(await wire.pingStatus({ origin: server.url }), 200);
    for (const origin of ['https://elsewhere.example', 'http://localhost.example', 'null']) {
      const { status, headers } = await wire.post(rpc('ping'), { origin });
      assert.equal(status, 403, origin);
      assert.equal(headers['access-control-allow-origin'], undefined);
    }
  });
});

for (const [how, options] of Object.entries({
  '--allowed-hosts': { args: ['--allowed-hosts', 'other.example,kept.example'] },
  ALLOWED_HOSTS: { env: { ALLOWED_HOSTS: 'other.example,kept.example' } },
  '--public-url': { args: ['--public-url', 'https://kept.example'] },
})) {
  test(`${how} lets a name in`, async (t) => {
    const wire = await Wire.to(await Home.create(t).serve(options));
    const named = { host: 'kept.example', origin: 'https://kept.example' };
    assert.equal(await wire.pingStatus(named), 200);
    assert.equal(await wire.pingStatus({ host: 'not-kept.example' }), 403);
    assert.equal(await wire.pingStatus(), 200);
  });
}

test('--public-url is where links lead', async (t) => {
  const args = ['--public-url', 'https://kept.example'];
  const { server, owner } = await serveHousehold(t, { args });
  assert.match(server.signInUrl, /^https:\/\/kept\.example\/#signin=/);
  assert.match((await propose(owner, tidyDownloads)).review_url, /^https:\/\/kept\.example\/#/);
});

test('the rate limit holds back one credential, for a while', async (t) => {
  const server = await Home.create(t).serve({ rateLimit: 5 });
  const [greedy, modest] = [await Wire.to(server), await Wire.to(server)];

  const refused = await until('a 429', async () => {
    const burst = await Promise.all(Array.from({ length: 30 }, () => greedy.post(rpc('ping'))));
    return burst.find(({ status }) => status === 429);
  });
  assert.match(refused.headers['retry-after'], /^\d+$/);
  assert.equal(await modest.pingStatus(), 200);
  await until('the limit to lift', async () => (await greedy.pingStatus()) === 200, {
    everyMs: 250,
  });
});
