// Web servers on loopback, for web_check to look at.
import { once } from 'node:events';
import { createServer } from 'node:http';

import { step } from './household.mjs';
import { until } from './until.mjs';

/** Serves `handle(request, response)` until `t` ends. `requests` lists what it was asked for. */
export async function startSite(t, handle, { host = '127.0.0.1', port = 0 } = {}) {
  const site = { requests: [], connections: 0 };
  const server = createServer((request, response) => {
    site.requests.push(request);
    handle(request, response);
  });
  server.on('connection', () => site.connections++);
  await once(server.listen(port, host), 'listening');
  t.after(() => server.close().closeAllConnections());
  site.port = server.address().port;
  site.url = `http://${host}:${site.port}`;
  return site;
}

/**
 * Work that lasts as long as the test wants: a web_check `step` whose page is held back.
 * `started()` waits for Kept to ask for the page, and `release()` lets it finish.
 */
export async function heldWork(t, owner) {
  const waiting = [];
  const site = await startSite(t, (_, response) => waiting.push(response));
  await owner.call('set_web_hosts', { hosts: ['127.0.0.1'] });
  return {
    step: step('web_check', { url: site.url }),
    started: () => until('the held page to be asked for', () => waiting.length > 0),
    release: () => waiting.forEach((response) => response.end('at last')),
  };
}
