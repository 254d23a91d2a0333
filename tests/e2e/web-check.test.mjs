// web_check. Every address here leads to a server that the test itself starts on loopback.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { MIB, sha256 } from '../support/files.mjs';
import {
  ask,
  assertHas,
  assertVerdict,
  perform,
  proven,
  serveHousehold,
  step,
  taskOf,
} from '../support/household.mjs';
import { startSite } from '../support/site.mjs';

const PAGE = '<h1>School</h1>\n<p>Open as usual</p>\n';

function answer({ url, socket }, response) {
  const [, route, rest] = /^\/([^/]*)\/?(.*)/.exec(url);
  const redirect = (location) => response.writeHead(302, { location }).end();
  if (route === 'to') return redirect(decodeURIComponent(rest));
  if (route === 'hops') return redirect(rest === '1' ? '/' : `/hops/${rest - 1}`);
  if (route === 'missing') return response.writeHead(404).end('Not here');
  if (route === 'binary') return response.end(Buffer.from('\xff\xfeOpen\xff', 'latin1'));
  if (route === 'reset') return socket.destroy();
  if (route === 'silent') return undefined;
  // Written in two parts, so that no Content-Length gives the size away.
  if (route === 'huge') response.write(Buffer.alloc(6 * MIB));
  return response.end(PAGE);
}

const check = (owner, url, args) => perform(owner, step('web_check', { url, ...args }));

/** A site on both loopback addresses, so that "localhost" can only ever mean this one. */
async function startLocalhost(t) {
  const site = await startSite(t, answer);
  const twin = await startSite(t, answer, { host: '::1', port: site.port }).catch((error) => {
    if (!['EADDRNOTAVAIL', 'EAFNOSUPPORT'].includes(error.code)) throw error;
  });
  return { port: site.port, connections: () => site.connections + (twin?.connections ?? 0) };
}

test('on a host that the owner listed', { concurrency: true }, async (t) => {
  const { home, owner } = await serveHousehold(t);
  const { url } = await startSite(t, answer);
  await owner.call('set_web_hosts', { hosts: ['127.0.0.1'] });
  const via = (target) => `${url}/to/${encodeURIComponent(target)}`;

  const cases = {
    'the proof is the status, the hash and where the text was found': async () => {
      const evidence = proven(await check(owner, url, { expect_status: 200, expect_text: 'Open' }));
      assertHas(evidence, { status: 200, bytes: PAGE.length, sha256: sha256(PAGE), redirects: 0 });
      assertHas(evidence.found, { offset: PAGE.indexOf('Open'), line: 2 });
      assert.match(evidence.found.excerpt, /Open as usual/);
      assert.ok(evidence.latency_ms >= 0);
    },
    'plain words work': async () => proven(await ask(owner, `is ${url}/ up?`)),
    'a page that is not UTF-8 still gives a valid receipt': async () => {
      proven(await check(owner, `${url}/binary`, { expect_text: 'Open' }));
    },
    'the wrong status or text fails': async () => {
      assertVerdict(await check(owner, url, { expect_text: 'Closed' }), 'failed');
      assertVerdict(await check(owner, url, { expect_status: 204 }), 'failed');
      assertVerdict(await check(owner, `${url}/missing`), 'failed');
      proven(await check(owner, `${url}/missing`, { expect_status: 404 }));
    },
    'five redirects are followed, and no more': async () => {
      assertHas(proven(await check(owner, `${url}/hops/5`)), {
        redirects: 5,
        final_url: `${url}/`,
      });
      assertVerdict(await check(owner, `${url}/hops/6`), 'failed');
    },
    'a page that is too large, cut off or never comes fails': async () => {
      for (const route of ['huge', 'reset', 'silent']) {
        assertVerdict(await check(owner, `${url}/${route}`), 'failed');
      }
    },
    'a redirect to an unlisted address is not followed': async () => {
      const inner = await startSite(t, answer, { host: '127.0.0.2' });
      assertVerdict(await check(owner, via(inner.url)), 'failed');
      assert.equal(inner.connections, 0);
    },
    'a name that is not listed is refused, although its address is': async () => {
      const named = await startLocalhost(t);
      assertVerdict(await check(owner, via(`http://localhost:${named.port}/`)), 'failed');
      assert.equal(named.connections(), 0);
    },
    'only http and https are spoken, also after a redirect': async () => {
      const other = await startSite(t, answer);
      const file = `file://${home.folder('Private', { 'diary.txt': 'Dear diary' })}/diary.txt`;
      for (const target of [
        file,
        `ftp://127.0.0.1:${other.port}/`,
        `gopher://127.0.0.1:${other.port}/`,
      ]) {
        await owner.refusal('run_task', taskOf(step('web_check', { url: target })));
        assertVerdict(await check(owner, via(target)), 'failed');
      }
      assert.equal(other.connections, 0);
    },
  };
  await Promise.all(Object.entries(cases).map(([name, body]) => t.test(name, body)));
});

test('an address that is not public is refused however it is spelled', async (t) => {
  const { owner } = await serveHousehold(t);
  const site = await startLocalhost(t);
  const spellings = ['127.0.0.1', '127.1', '2130706433', '0x7f000001', '[::ffff:127.0.0.1]'];
  for (const host of [...spellings, 'localhost']) {
    const receipt = await check(owner, `http://${host}:${site.port}/`);
    assertVerdict(receipt, 'failed');
    assert.match(receipt.steps[0].summary, /public|private/i, host);
  }
  assert.equal(site.connections(), 0);
});

test('listing a name lets it through, until it is taken off the list', async (t) => {
  const { owner } = await serveHousehold(t);
  const url = `http://localhost:${(await startLocalhost(t)).port}/`;
  await owner.call('set_web_hosts', { hosts: ['localhost'] });
  proven(await check(owner, url));
  await owner.call('set_web_hosts', { hosts: [] });
  assertVerdict(await check(owner, url), 'failed');
});

test('a proxy in the environment cannot carry a request past the check', async (t) => {
  const proxy = await startSite(t, answer);
  const inner = await startSite(t, answer, { host: '127.0.0.2' });
  const { owner } = await serveHousehold(t, { env: { http_proxy: proxy.url } });
  await owner.call('set_web_hosts', { hosts: ['127.0.0.1'] });
  assertVerdict(await check(owner, inner.url), 'failed');
  assert.deepEqual([proxy.connections, inner.connections], [0, 0]);
});
