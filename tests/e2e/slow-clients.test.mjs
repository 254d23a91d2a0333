import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Home } from '../support/kept.mjs';
import { sendRaw } from '../support/socket.mjs';
import { until } from '../support/until.mjs';
import { Wire } from '../support/wire.mjs';

test('slow clients keep nobody waiting, and are cut off', async (t) => {
  const server = await Home.create(t).serve();
  const wire = await Wire.to(server);
  const stream = await (await wire.session()).begin('GET', '/mcp').reply;
  const start = `POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: ${wire.headers.authorization}\r\n`;
  const inHeaders = `${start}Padding: `;
  const inBody = `${start}Content-Type: application/json\r\nContent-Length: 100000\r\n\r\n{`;

  const stalled = ['', inHeaders, inBody].flatMap((text) => Array(50).fill(text));
  const clients = await Promise.all(stalled.map((text) => sendRaw(server, text)));
  // A byte now and then must not renew the deadline.
  const dripping = await Promise.all([inHeaders, inBody].map((text) => sendRaw(server, text)));
  const drip = setInterval(() => dripping.forEach(({ socket }) => socket.write(' ')), 500);
  t.after(() => clearInterval(drip));

  assert.equal(await wire.pingStatus(), 200);
  for (const client of [...clients, ...dripping]) {
    assert.ok([408, null].includes(await client.status()));
  }
  assert.equal(stream.ended, false, 'an event stream is not a slow client');
});

const skip = process.env.KEPT_SANITIZER === 'asan' && 'UBSan needs a descriptor to check a pointer';

test('running out of file descriptors is survived', { skip }, async (t) => {
  const server = await Home.create(t).serve({ wrapper: ['prlimit', '--nofile=100'] });
  const wire = await Wire.to(server);
  const crowd = await Promise.all(Array.from({ length: 150 }, () => sendRaw(server, 'POST ')));
  for (const { socket } of crowd) socket.destroy();
  await until('an answer', async () => (await wire.pingStatus().catch(() => null)) === 200);
});
