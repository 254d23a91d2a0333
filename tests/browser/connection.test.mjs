import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readTree } from '../support/files.mjs';
import { alert, button, connection, link, receipt } from './support/page.mjs';
import { DOWNLOADS, Visit } from './support/visit.mjs';

const FOLDERS = { Downloads: DOWNLOADS, Backup: {} };

const calls = (tool) => (request) => request.postData()?.includes(`"name":"${tool}"`);

test('a tap made while Kept is down is not accepted, nor replayed when it is back', async (t) => {
  const visit = await Visit.start(t, { folders: FOLDERS });
  const { home, page } = visit;
  await button(page, 'Tidy Downloads').click();
  await button(page, 'Approve').waitFor();

  await visit.server.kill();
  await connection(page, 'Not connected').waitFor();
  await alert(page, /Can't reach Kept. Last updated/).waitFor();
  await button(page, 'Approve').click();
  await alert(page, 'nothing was done').waitFor();

  await visit.serveAgain();
  await connection(page, 'MCP connected').waitFor();
  await visit.ask('check the disk');
  await link(page, /^Check the disk/).waitFor();
  assert.deepEqual(readTree(home.path('Downloads')), DOWNLOADS);

  await button(page, 'Approve').click();
  await receipt(page, 'Done and proven').waitFor();
});

test('a tap whose answer is lost is reported as uncertain, and is not sent twice', async (t) => {
  const { home, page } = await Visit.start(t, { folders: FOLDERS });
  await page.route('**/mcp', async (route) => {
    if (!calls('run_task')(route.request())) return route.fallback();
    await route.fetch();
    return route.abort();
  });
  await button(page, 'Check the disk').click();
  await alert(page, 'may not have arrived').waitFor();
  await link(page, /^Check the disk/).waitFor();
  assert.equal((await home.call('list_receipts')).receipts.length, 1);
});

test('a forgotten MCP session is replaced, and the tap goes through once', async (t) => {
  const { home, page } = await Visit.start(t, { folders: FOLDERS });
  let forgotten = false;
  await page.route('**/mcp', (route) => {
    if (forgotten || !calls('run_task')(route.request())) return route.fallback();
    forgotten = true;
    return route.fallback({
      headers: { ...route.request().headers(), 'mcp-session-id': 'forgotten' },
    });
  });
  await button(page, 'Check the disk').click();
  await receipt(page, 'Done and proven').waitFor();
  assert.ok(forgotten);
  assert.equal((await home.call('list_receipts')).receipts.length, 1);
});

test('a server that freezes without closing anything stops showing as connected', async (t) => {
  const visit = await Visit.start(t, { signedIn: false });
  const { page, server } = visit;
  await page.clock.install();
  await page.goto(server.signInUrl);
  await connection(page, 'MCP connected').waitFor();

  process.kill(server.process.pid, 'SIGSTOP');
  let waitedMs = 0;
  for (; !(await connection(page, 'Not connected').isVisible()); waitedMs += 2000) {
    assert.ok(waitedMs < 60_000, 'the page notices within a minute');
    await page.clock.runFor(2000);
  }
  process.kill(server.process.pid, 'SIGCONT');
  await connection(page, 'MCP connected').waitFor();
});
