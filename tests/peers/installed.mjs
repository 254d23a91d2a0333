// What scripts/peers has installed, and how it was asked to run.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

export function setting(variable) {
  assert.ok(process.env[variable], `${variable} is not set: run this through scripts/peers`);
  return process.env[variable];
}

export const inPeers = (...parts) => join(setting('KEPT_PEERS'), ...parts);

export const isVerbose = process.argv.includes('-v');

/** One core is left over, since threads that wait for each other crawl on a busy machine. */
export const THREADS = String(Math.max(1, availableParallelism() - 1));
