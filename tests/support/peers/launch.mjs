// Starting somebody else's server on loopback, for as long as a test lasts.
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { removeTree } from '../files.mjs';
import { Process } from '../process.mjs';
import { until } from '../until.mjs';

export const LOOPBACK = '127.0.0.1';

const ATTEMPTS = 3;

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, LOOPBACK), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function isListening(port) {
  const socket = connect(port, LOOPBACK);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/**
 * Runs the command that `commandFor({ folder, port })` gives until `t` ends, and returns that
 * folder and port once it listens. `options` are those of spawn.
 */
export async function launch(t, commandFor, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kept-peer-'));
  let peer;
  let isOver = false;
  t.after(async () => {
    isOver = true;
    await peer?.kill('SIGTERM');
    removeTree(folder);
  });
  // Another test may take the port before the peer does.
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const port = await freePort();
    // Nothing would stop a peer that starts after its test has failed, and the run would hang.
    if (isOver) throw new Error('The test ended before its peer started.');
    const env = { PATH: `${process.env.PATH}:/usr/sbin`, HOME: folder };
    peer = new Process(commandFor({ folder, port }), { cwd: folder, env, ...options });
    await until('a peer to listen', () => !peer.running || isListening(port), { everyMs: 20 });
    if (peer.running) return { folder, port };
  }
  throw new Error(
    `A peer did not start. scripts/test installs them.\n${peer.stdout}${peer.stderr}`,
  );
}
