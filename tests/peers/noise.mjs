// White noise that is the same for the same seed.
import { createHash } from 'node:crypto';

import { RATE } from './speech.mjs';

export const SNR_DB = 20;

const MARGIN = 0.3 * RATE;

/** `length` Gaussian samples whose root mean square is `level`. */
export function noise(length, level, seed) {
  const bytes = createHash('shake256', { outputLength: 4 * length })
    .update(seed)
    .digest();
  const uniform = (at) => (bytes.readUInt16LE(at) + 1) / 2 ** 16;
  const normal = (at) =>
    Math.sqrt(-2 * Math.log(uniform(at))) * Math.cos(2 * Math.PI * uniform(at + 2));
  return Int16Array.from({ length }, (_, index) => level * normal(4 * index));
}

/** Speech at half its volume, so that nothing clips, in noise that begins before and ends after. */
export function inNoise(speech, seed) {
  const level = Math.sqrt(speech.reduce((sum, sample) => sum + sample ** 2, 0) / speech.length) / 2;
  const room = noise(speech.length + 2 * MARGIN, level / 10 ** (SNR_DB / 20), seed);
  return room.map((sample, index) => sample + (speech[index - MARGIN] ?? 0) / 2);
}
