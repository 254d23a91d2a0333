// Calls a second: an authenticated list_receipts(limit=1), beside an echo tool on the official SDK.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';

import { run } from '../tests/support/process.mjs';
import { Wire } from '../tests/support/wire.mjs';
import { makeBackupReceipt } from './corpus.mjs';
import {
  median,
  peakMemoryOf,
  printHeading,
  printResult,
  printSide,
  takeTurns,
} from './measure.mjs';
import { PEER_NAME, startPeer } from './peer.mjs';

const CONNECTIONS = 16;
const VERSION = '2025-11-25';
const SCRIPT = fileURLToPath(new URL('calls.lua', import.meta.url));

/** Opens a session, and returns a function that loads it with `call` for one run. */
async function loader(wire, call, expected, seconds) {
  const headers = {
    ...(await wire.session(VERSION)).headers,
    'mcp-protocol-version': VERSION,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const command = [
    ...['wrk', '-t1', `-c${CONNECTIONS}`, `-d${seconds}s`, '-s', SCRIPT],
    ...Object.entries(headers).flatMap(([name, value]) => ['-H', `${name}: ${value}`]),
    ...[`${wire.server.url}/mcp`, '--', JSON.stringify(call), expected],
  ];
  return async () => {
    const { code, stdout, stderr } = await run(command);
    assert.equal(code, 0, stderr);
    const result = JSON.parse(/^\{.*/m.exec(stdout)[0]);
    assert.ok(result.right > 0 && result.wrong === 0, `wrong or missing replies:\n${stdout}`);
    const memory = peakMemoryOf(wire.server.process);
    return { rate: result.right / result.seconds, p99Ms: result.p99Ms, memory };
  };
}

export async function calls(home, { repeats, seconds }) {
  printHeading(
    `calls: ${CONNECTIONS} connections, ${repeats} runs of ${seconds} s, every reply checked`,
  );
  const { receipt_id } = await makeBackupReceipt(home);
  const keptWire = await Wire.to(await home.serve(), { scopes: 'read' });
  const list = { name: 'list_receipts', arguments: { limit: 1 } };
  const echo = { name: 'echo', arguments: { text: 'hello' } };
  const sides = {
    kept: await loader(keptWire, list, receipt_id, seconds),
    peer: await loader(new Wire(await startPeer(home)), echo, '"text":"hello"', seconds),
  };

  await takeTurns(1, sides); // lets the peer's compiler warm up
  const { kept, peer } = await takeTurns(repeats, sides);
  printSide('Kept, list_receipts', kept.rate, 'calls/s', kept.memory);
  printSide(PEER_NAME, peer.rate, 'calls/s', peer.memory);
  printResult("Kept's 99th percentile", median(kept.p99Ms), { unit: ' ms' });
  printResult("The peer's 99th percentile", median(peer.p99Ms), { unit: ' ms' });
  printResult('Ratio, Kept to peer', median(kept.rate) / median(peer.rate), { atLeast: 4 });
  printResult("Kept's memory", Math.max(...kept.memory), { unit: ' MB', atMost: 50 });
}
