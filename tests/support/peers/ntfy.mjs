// A real ntfy server, and what its phone app would do.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { writeTree } from '../files.mjs';
import { projectRoot } from '../process.mjs';
import { launch, LOOPBACK } from './launch.mjs';

const PROGRAM = join(projectRoot, 'build/ntfy/bin/ntfy');

/** The options of a test that needs it. */
export const needsNtfy = {
  skip: !existsSync(PROGRAM) && 'no ntfy: scripts/test installs it where micromamba exists',
};

export async function startNtfy(t) {
  const { port } = await launch(t, ({ folder, port }) => {
    const settings = [
      `listen-http: ${LOOPBACK}:${port}`,
      `visitor-request-limit-exempt-hosts: ${LOOPBACK}`,
      // Its cache in memory answers 500 when a poll and a message meet.
      `cache-file: ${folder}/cache.db?_journal_mode=WAL&_synchronous=OFF`,
    ];
    writeTree(folder, { 'server.yml': settings.join('\n') });
    return [PROGRAM, 'serve', '--config', `${folder}/server.yml`];
  });
  return {
    port,
    connection: (via = { port }) => ({
      kind: 'ntfy',
      name: 'ntfy',
      url: `http://${LOOPBACK}:${via.port}`,
    }),
    async messagesOn(topic) {
      const response = await fetch(`http://${LOOPBACK}:${port}/${topic}/json?poll=1&since=all`);
      const lines = (await response.text()).split('\n').filter(Boolean);
      return lines.map((line) => JSON.parse(line));
    },
    async publish(topic, body) {
      assert.ok((await fetch(`http://${LOOPBACK}:${port}/${topic}`, { method: 'POST', body })).ok);
    },
    async tap(message, label) {
      const { url, method, body, headers } = message.actions.find((each) => each.label === label);
      assert.equal(new URL(url).hostname, LOOPBACK);
      assert.ok((await fetch(url, { method, body, headers })).ok);
    },
  };
}
