import { setTimeout as pause } from 'node:timers/promises';

// Only there so that a broken program fails a test instead of hanging it.
export const PATIENCE_MS = 60_000;

/** Polls `probe` until it gives something truthy, and returns that. */
export async function until(what, probe, { everyMs = 5 } = {}) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await pause(everyMs);
  }
}
