// Scanning a recording beside a librosa pipeline, and answering during a long live jam.
import assert from 'node:assert/strict';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { generateJam } from '../tests/support/jams/jam.mjs';
import { projectRoot, run } from '../tests/support/process.mjs';
import { bytesOf, ffmpeg, synthesise, wavHeader } from '../tests/support/sound.mjs';
import { Studio } from '../tests/support/studio.mjs';
import { timelineNotes } from '../tests/support/tunes.mjs';
import {
  median,
  megabytes,
  peakMemoryOf,
  printHeading,
  printResult,
  printSide,
  takeTurns,
  timed,
} from './measure.mjs';

const REFERENCE = join(projectRoot, 'bench/jam_reference.py');
const LIBROSA_PYTHON = join(projectRoot, 'build/librosa/bin/python');
const UNDER_TIME = ['/usr/bin/time', '--format', '%e %U %S %M'];
const RATE = 44_100;
const LIVE_ASKS = 20;

/** Generated jams, one after another, cut to a whole number of seconds each. */
function* jamsLasting(seconds) {
  for (let seed = 1, start = 0; start < seconds; seed++) {
    const { performance, labels } = generateJam(seed);
    const duration = Math.min(Math.floor(labels.duration), seconds - start);
    const notes = performance.notes.filter((note) => note.start >= 0 && note.end < duration);
    yield { start, duration, notes };
    start += duration;
  }
}

function stereoWav(home, minutes) {
  const [mono, stereo] = ['mono', minutes].map((name) => home.path(`${name}.wav`));
  writeFileSync(mono, wavHeader(RATE, minutes * 60 * RATE * 2));
  for (const jam of jamsLasting(minutes * 60))
    writeFileSync(mono, bytesOf(synthesise(jam, RATE)), { flag: 'a' });
  ffmpeg(['-i', mono, '-ac', '2', stereo]);
  rmSync(mono);
  return stereo;
}

async function measured(finished) {
  const { code, stderr } = await finished;
  assert.equal(code, 0, stderr);
  const [wall, user, system, memory] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system, memory: megabytes(memory) };
}

async function scanning(home, repeats, python) {
  printHeading(`jam: 44.1 kHz stereo WAV, decoding included, ${repeats} runs`);
  const [short, long] = [10, 100].map((minutes) => stereoWav(home, minutes));
  const scan = (file) => () =>
    measured(home.start(['jam', 'scan', file, '--json'], { wrapper: UNDER_TIME }).finished);
  const sides = {
    kept: scan(short),
    peer: () => measured(run([...UNDER_TIME, python, REFERENCE, short])),
    long: scan(long),
  };
  // The first run fills numba's cache, which a user pays for only once.
  await sides.peer();
  const { kept, peer, long: longer } = await takeTurns(repeats, sides);
  for (const [figure, unit] of [
    ['cpu', 's of CPU'],
    ['wall', 's'],
  ]) {
    printSide('kept, 10 minutes', kept[figure], unit, kept.memory);
    printSide('librosa, 10 minutes', peer[figure], unit, peer.memory);
    printSide('kept, 100 minutes', longer[figure], unit, longer.memory);
  }
  printResult("Share of the peer's CPU", median(kept.cpu) / median(peer.cpu), { atMost: 0.1 });
  printResult('Times as fast as the peer', median(peer.wall) / median(kept.wall), { atLeast: 15 });
  printResult('Memory, 10 minutes', Math.max(...kept.memory), { unit: ' MB', atMost: 100 });
  printResult('100 minutes over 10', median(longer.wall) / median(kept.wall), { atMost: 15 });
  printResult('Memory, 100 minutes', Math.max(...longer.memory), { unit: ' MB', atMost: 300 });
}

/** Sends the hour at once, then asks after each further second, as a page and a player would. */
async function live(studio, name, send) {
  const jam = await studio.player.call('start_session', { consent: true });
  const answers = [];
  for (const part of jamsLasting(3600 + LIVE_ASKS)) {
    for (let from = 0; from < part.duration;) {
      const left = 3600 - part.start - from;
      const to = Math.min(part.duration, from + Math.max(1, Math.min(40, left)));
      const [sending] = await timed(() => send(jam, part, from, to));
      from = to;
      if (left > 0) continue;
      const [asking, { pending }] = await timed(() => studio.player.call('list_near_misses'));
      assert.ok(!pending);
      answers.push({ asking, both: sending + asking });
    }
  }
  const memory = [peakMemoryOf(studio.server.process)];
  const [asking, both] = ['asking', 'both'].map((figure) => answers.map((one) => one[figure]));
  printSide(`${name}: the answer`, asking, 'ms', memory);
  printSide(`${name}: with sending`, both, 'ms', memory);
  printResult('Slowest answer', Math.max(...asking), { unit: ' ms', atMost: 250 });
}

export async function jam(home, { repeats }) {
  await scanning(home, repeats, existsSync(LIBROSA_PYTHON) ? LIBROSA_PYTHON : 'python3');

  printHeading(`jam: list_near_misses in a live jam an hour long, ${LIVE_ASKS} times`);
  const studio = await Studio.at(await home.serve());
  await live(studio, 'microphone', (started, part, from, to) => {
    part.samples ??= synthesise(part, RATE);
    const samples = part.samples.subarray(from * RATE, to * RATE);
    return studio.sendSound(started, samples, (part.start + from) * RATE, RATE);
  });
  await live(studio, 'MIDI', (_, part, from, to) => {
    const ended = timelineNotes(part.notes.filter(({ end }) => end >= from && end < to));
    const notes = ended.map((note) => ({ ...note, start: note.start + part.start }));
    return studio.player.call('ingest_timeline', { notes, until: part.start + to });
  });
}
