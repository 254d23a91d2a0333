// How many near-misses `kept jam scan` finds in labelled jams, and how many it imagines.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { readText } from '../tests/support/files.mjs';
import { generateJam } from '../tests/support/jams/jam.mjs';
import { midiFile } from '../tests/support/jams/midi-file.mjs';
import { playing } from '../tests/support/jams/styles.mjs';
import { printHeading, printResult } from './measure.mjs';

// The scorer was tuned on seeds below 200.
const FIRST_HELD_OUT_SEED = { tight: 1001, loose: 2001 };
const TOLERANCE_SECONDS = 1;
const TARGET_F1 = { midi: 0.93, audio: 0.92 };

/** The jams of a folder whose labels.json maps each file's name to its truth. */
function jamsIn(folder) {
  const truth = JSON.parse(readText(join(folder, 'labels.json')));
  return Object.entries(truth).map(([name, labels]) => ({ file: resolve(folder, name), labels }));
}

function heldOutJams(home, mode, count) {
  return Array.from({ length: count }, (_, index) => {
    const seed = FIRST_HELD_OUT_SEED[mode] + index;
    const { performance, labels } = generateJam(seed, { mode });
    const file = home.path(`${seed}.mid`);
    writeFileSync(file, midiFile(performance));
    return { file, labels };
  });
}

/** A peak finds one near-miss that it falls in; any other peak is a false one. */
function compare(peaks, nearMisses) {
  const missed = new Set(nearMisses);
  const falsePeaks = peaks.filter((peak) => {
    const holdsPeak = ({ start, end }) =>
      peak >= start - TOLERANCE_SECONDS && peak <= end + TOLERANCE_SECONDS;
    return !missed.delete([...missed].find(holdsPeak));
  });
  return { missed: missed.size, imagined: falsePeaks.length };
}

async function measure(home, name, jams) {
  const total = { found: 0, missed: 0, imagined: 0 };
  for (const { file, labels } of jams) {
    const markers = labels.markers.flatMap((seconds) => ['--marker', String(seconds)]);
    const scan = await home.json(['jam', 'scan', file, ...markers]);
    const peaks = scan.near_misses.map(({ peak }) => peak);
    const { missed, imagined } = compare(peaks, labels.near_misses);
    total.found += peaks.length - imagined;
    total.missed += missed;
    total.imagined += imagined;
  }
  const { found, missed, imagined } = total;
  const kind = jams.every(({ file }) => /\.(midi?|rmi)$/i.test(file)) ? 'midi' : 'audio';
  const f1 = missed + imagined === 0 ? 1 : (2 * found) / (2 * found + missed + imagined);
  console.log(`  ${name}: ${jams.length} jams, ${found} found, ${missed} missed, ${imagined} false`);
  printResult('F1', f1, { atLeast: TARGET_F1[kind] });
}

/** Scores the folder `labelled`, or else `jams` held-out seeds for each way of playing. */
export async function jamAccuracy(home, { labelled, jams = 60 }) {
  printHeading('jam-accuracy: near-misses found by kept jam scan');
  if (labelled) return measure(home, labelled, jamsIn(labelled));
  for (const mode of Object.keys(playing)) {
    await measure(home, `Generated, ${mode} playing`, heldOutJams(home, mode, jams));
  }
}
