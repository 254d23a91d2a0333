// A bare connection to the server, for requests that are broken or never finished.
import { once } from 'node:events';
import { connect } from 'node:net';

import { until } from './until.mjs';

/** Connects and sends `text`. `status()` waits for the answer's status, or null on a close. */
export async function sendRaw(server, text) {
  const socket = connect(server.port, '127.0.0.1');
  server.home.onClose(() => socket.destroy());
  await once(socket, 'connect');
  let received = '';
  socket.setEncoding('latin1').on('data', (data) => (received += data));
  // A reset is one of the ways in which the server may hang up.
  socket.on('error', () => {});
  socket.write(text, 'latin1');

  const statusSoFar = () => Number(/^HTTP\/1\.1 (\d{3})/.exec(received)?.[1]) || null;
  return {
    socket,
    async status() {
      await until('an answer or a close', () => statusSoFar() || socket.destroyed, { everyMs: 20 });
      return statusSoFar();
    },
  };
}
