// Taking measurements fairly, and printing them.
import { readText } from '../tests/support/files.mjs';

export const megabytes = (kibibytes) => (kibibytes * 1024) / 1e6;

export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const percentile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Gives [milliseconds, result] of `work`. */
export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** The most memory that a running process has held, in MB. */
export const peakMemoryOf = ({ pid }) =>
  megabytes(/^VmHWM:\s*(\d+)/m.exec(readText(`/proc/${pid}/status`))[1]);

/** A wrapper command whose standard error ends with what `peakMemoryIn` reads, in MB. */
export const UNDER_TIME = ['/usr/bin/time', '--format', '%M'];
export const peakMemoryIn = (stderr) => megabytes(stderr.trim().split('\n').at(-1));

/**
 * Runs each of `sides` `repeats` times, in an order that reverses every round so that drift favours
 * none. A side gives { figure: number }; the result is { side: { figure: [numbers] } }.
 */
export async function takeTurns(repeats, sides) {
  const order = Object.keys(sides);
  const samples = Object.fromEntries(order.map((side) => [side, {}]));
  for (let round = 0; round < repeats; round++, order.reverse()) {
    for (const side of order) {
      for (const [figure, value] of Object.entries(await sides[side]())) {
        (samples[side][figure] ??= []).push(value);
      }
    }
  }
  return samples;
}

const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const printHeading = (text) => console.log(`\n${text}`);

export function printSide(name, values, unit, memory) {
  const range = `(${figure(Math.min(...values))} to ${figure(Math.max(...values))})`;
  const result = `${figure(median(values))} ${unit} ${range}`;
  console.log(`  ${name.padEnd(28)}${result.padEnd(38)}${figure(Math.max(...memory))} MB`);
}

/** Prints a figure, and whether it meets its target if it has one. */
export function printResult(name, value, { unit = '', atLeast, atMost } = {}) {
  const met = atLeast ? value >= atLeast : value <= atMost;
  const target = atLeast ? `at least ${atLeast}` : atMost && `at most ${atMost}`;
  const verdict = target ? `target ${target}${unit}: ${met ? 'met' : 'MISSED'}` : '';
  console.log(`  ${name.padEnd(28)}${(figure(value) + unit).padEnd(38)}${verdict}`.trimEnd());
}
