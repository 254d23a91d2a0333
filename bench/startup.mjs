// The time from starting the process to its first answer over HTTP.
import assert from 'node:assert/strict';

import { removeTree } from '../tests/support/files.mjs';
import { initialize, Wire } from '../tests/support/wire.mjs';
import { makeBackupReceipt } from './corpus.mjs';
import {
  median,
  peakMemoryOf,
  printHeading,
  printResult,
  printSide,
  takeTurns,
  timed,
} from './measure.mjs';
import { PEER_NAME, startPeer } from './peer.mjs';

async function timeFirstAnswer(start, ask) {
  const [ms, server] = await timed(async () => {
    const started = await start();
    assert.equal((await ask(new Wire(started))).status, 200);
    return started;
  });
  const memory = peakMemoryOf(server.process);
  await server.process.kill('SIGTERM');
  return { ms, memory };
}

export async function startup(home, { repeats }) {
  printHeading(
    `startup: until initialize is answered (/health on a new data folder), ${repeats} runs`,
  );
  await makeBackupReceipt(home);
  const authorization = `Bearer ${await home.token()}`;
  const shakeHands = (wire) => wire.post(initialize(), { authorization });
  const sides = {
    kept: () => timeFirstAnswer(() => home.serve(), shakeHands),
    first: () => {
      removeTree(home.path('new'));
      const start = () => home.serve({ args: ['--data', 'new'] });
      return timeFirstAnswer(start, (wire) => wire.get('/health'));
    },
    peer: () => timeFirstAnswer(() => startPeer(home), shakeHands),
  };

  await takeTurns(1, sides); // brings both programs into the page cache
  const { kept, first, peer } = await takeTurns(repeats, sides);
  printSide('Kept', kept.ms, 'ms', kept.memory);
  printSide('Kept, new data folder', first.ms, 'ms', first.memory);
  printSide(PEER_NAME, peer.ms, 'ms', peer.memory);
  printResult('Ratio, Kept to peer', median(kept.ms) / median(peer.ms));
  printResult("Kept's slower start", Math.max(median(kept.ms), median(first.ms)), {
    unit: ' ms',
    atMost: 100,
  });
}
