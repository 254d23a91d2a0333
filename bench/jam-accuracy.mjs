// How many near-misses `kept jam scan` finds in labelled jams, and how many it imagines.
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { readText } from '../tests/support/files.mjs';
import { generateJam } from '../tests/support/jams/jam.mjs';
import { midiFile } from '../tests/support/jams/midi-file.mjs';
import { playing } from '../tests/support/jams/styles.mjs';
import { printHeading, printResult } from './measure.mjs';

// The scorer was tuned on seeds below 200.
const FIRST_HELD_OUT_SEED = { tight: 1001, loose: 2001 };
const TOLERANCE_SECONDS = 1;
const TARGET_F1 = {
  generated: { MIDI: 0.93, audio: 0.92 },
  played: { MIDI: 0.94, audio: 0.88 },
  hard: { MIDI: 0.88, audio: 0.88 },
};
const HARD_CASES = ['varying', 'freetempo', 'overvamp'];

/** The jams of a folder whose labels.json maps each file's name to its truth, less those too short to count. */
function jamsIn(folder) {
  const truth = JSON.parse(readText(join(folder, 'labels.json')));
  return Object.entries(truth)
    .filter(([, labels]) => labels.case !== 'short')
    .map(([name, labels]) => ({ file: resolve(folder, name), labels }));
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

const holds = ({ start, end }, peak) =>
  peak >= start - TOLERANCE_SECONDS && peak <= end + TOLERANCE_SECONDS;

/** A peak finds one near-miss that it falls in; any other peak is a false one. */
async function score(home, { file, labels }) {
  const markers = labels.markers.flatMap((seconds) => ['--marker', String(seconds)]);
  const scan = await home.json(['jam', 'scan', file, ...markers]);
  const missed = new Set(labels.near_misses);
  const found = scan.near_misses.filter(({ peak }) =>
    missed.delete([...missed].find((idea) => holds(idea, peak))),
  ).length;
  const guesses = scan.guesses.filter(({ kind }) => kind !== 'last_played');
  const guessed = [...missed].filter((idea) =>
    guesses.some(({ peak }) => holds(idea, peak)),
  ).length;
  return { found, missed: missed.size, imagined: scan.near_misses.length - found, guessed };
}

function totalOf(scores) {
  const sum = (figure) => scores.reduce((total, one) => total + one[figure], 0);
  const [found, missed, imagined, guessed] = ['found', 'missed', 'imagined', 'guessed'].map(sum);
  const f1 = missed + imagined === 0 ? 1 : (2 * found) / (2 * found + missed + imagined);
  const counts = `${found} found, ${missed} missed (${guessed} among the guesses), ${imagined} false`;
  return { f1, text: `${scores.length} jams, ${counts}` };
}

const mediumOf = ({ file }) => (/\.(midi?|rmi)$/i.test(file) ? 'MIDI' : 'audio');

/** Only real playing has a `case`. */
function setOf(jams) {
  if (jams.every(({ labels }) => HARD_CASES.includes(labels.case))) return 'hard';
  return jams.some(({ labels }) => labels.case) ? 'played' : 'generated';
}

async function measure(home, name, everyJam) {
  for (const medium of new Set(everyJam.map(mediumOf))) {
    const jams = everyJam.filter((jam) => mediumOf(jam) === medium);
    const scores = [];
    for (const jam of jams) scores.push({ style: jam.labels.style, ...(await score(home, jam)) });
    const [set, { f1, text }] = [setOf(jams), totalOf(scores)];
    console.log(`  ${name}, ${medium}: ${text}`);
    for (const style of new Set(set === 'generated' ? [] : scores.map((one) => one.style))) {
      const part = totalOf(scores.filter((one) => one.style === style));
      console.log(`    ${style.padEnd(8)}F1 ${part.f1.toFixed(2)}, ${part.text}`);
    }
    printResult('F1', f1, { atLeast: TARGET_F1[set][medium] });
  }
}

/** Scores the folder `labelled` and any `hard` within it, or else `jams` held-out seeds for each way of playing. */
export async function jamAccuracy(home, { labelled, jams = 60 }) {
  printHeading('jam-accuracy: near-misses found by kept jam scan');
  if (labelled) {
    const hard = [join(labelled, 'hard')].filter((folder) => existsSync(folder));
    for (const folder of [labelled, ...hard]) await measure(home, folder, jamsIn(folder));
    return;
  }
  for (const mode of Object.keys(playing)) {
    await measure(home, `Generated, ${mode} playing`, heldOutJams(home, mode, jams));
  }
}
