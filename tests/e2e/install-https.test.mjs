// The manual's recipe for HTTPS at home, with a real Caddy.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:https';
import { test } from 'node:test';

import { readText, writeTree } from '../support/files.mjs';
import { Home } from '../support/kept.mjs';
import { freePort, launch, LOOPBACK } from '../support/peers/launch.mjs';
import { projectRoot } from '../support/process.mjs';
import { until } from '../support/until.mjs';
import { stateless, toolCall } from '../support/wire.mjs';

const CADDY = '/usr/bin/caddy';
const NAME = 'kept.local';
// Not installed by scripts/test, as Debian's package starts a web server.
const skip = !existsSync(CADDY) && 'caddy is not installed';

/** The manual's Caddyfile, on loopback ports and leaving this computer's trust alone. */
function caddyfile(port, keptPort) {
  const [site] = /kept\.local \{[^}]+\}/.exec(readText(projectRoot, 'docs/install.md'));
  const options = ['admin off', 'skip_install_trust', 'auto_https disable_redirects'];
  options.push(`default_bind ${LOOPBACK}`, `https_port ${port}`);
  return `{\n${options.join('\n')}\n}\n${site.replace('8765', keptPort)}\n`;
}

test('behind Caddy, a device that trusts its authority signs in', { skip }, async (t) => {
  const home = Home.create(t);
  const keptPort = await freePort();
  const { folder, port } = await launch(t, ({ folder, port }) => {
    writeTree(folder, { Caddyfile: caddyfile(port, keptPort) });
    return [CADDY, 'run'];
  });
  const origin = `https://${NAME}:${port}`;
  const serving = home.start(['serve', '--port', String(keptPort), '--public-url', origin]);
  const [, secret] = await serving.printed('stdout', /https:\S+#signin=(\S+)/);
  const store = `${folder}/.local/share/caddy`;
  await until('a certificate', () => existsSync(`${store}/certificates/local/${NAME}/${NAME}.json`));
  const ca = readText(store, 'pki/authorities/local/root.crt');

  async function post(path, body, more) {
    const common = { host: `${NAME}:${port}`, origin, 'content-type': 'application/json' };
    const headers = { ...common, accept: 'application/json, text/event-stream', ...more };
    const sent = request({ host: LOOPBACK, port, path, method: 'POST', headers, ca });
    const [response] = await once(sent.end(JSON.stringify(body)), 'response');
    return response.resume();
  }

  const [cookie] = (await post('/api/sign-in', { secret })).headers['set-cookie'];
  assert.match(cookie, /; Secure/);
  const [call, headers] = stateless(toolCall('get_today'));
  assert.equal((await post('/mcp', call, headers)).statusCode, 401, 'loopback earns no trust');
  const signedIn = { ...headers, cookie: cookie.split(';')[0] };
  assert.equal((await post('/mcp', call, signedIn)).statusCode, 200);
});
