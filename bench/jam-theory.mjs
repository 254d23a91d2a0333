// The key and tempo that `kept jam scan` names, against the labels of POP909.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { readText } from '../tests/support/files.mjs';
import { midiFile } from '../tests/support/jams/midi-file.mjs';
import { readMidi } from '../tests/support/jams/read-midi.mjs';
import { median, printHeading, printResult } from './measure.mjs';

const NATURALS = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
const TEMPO_TOLERANCE = 0.04;
const TEMPO_MULTIPLES = [1, 2, 3, 1 / 2, 1 / 3];

/** Reads both "Gb:maj" and "G flat major". */
function parseKey(name) {
  const [, letter, sign, mode] = /^([A-G])(b|#| flat| sharp)?[: ](maj|min)/.exec(name);
  const shift = { b: -1, ' flat': -1, '#': 1, ' sharp': 1 }[sign] ?? 0;
  return { tonic: (NATURALS[letter] + shift + 12) % 12, mode };
}

/** MIREX's weights: the key itself, the fifth above, the relative and the parallel key. */
function keyScore(found, truth) {
  const above = (found.tonic - truth.tonic + 12) % 12;
  if (found.mode === truth.mode) return { 0: 1, 7: 0.5 }[above] ?? 0;
  if (above === (truth.mode === 'maj' ? 9 : 3)) return 0.3;
  return above === 0 ? 0.2 : 0;
}

const rowsOf = (path) =>
  readText(path)
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));

/** The key that lasts longest within a take. */
function labelledKey(song, { from, to }) {
  const seconds = new Map();
  for (const [start, end, key] of rowsOf(join(song, 'key_audio.txt'))) {
    seconds.set(
      key,
      (seconds.get(key) ?? 0) + Math.max(0, Math.min(end, to) - Math.max(start, from)),
    );
  }
  return parseKey([...seconds].sort((a, b) => b[1] - a[1])[0][0]);
}

function labelledTempo(song, { from, to }) {
  const beats = rowsOf(join(song, 'beat_midi.txt'))
    .map(([seconds]) => Number(seconds))
    .filter((seconds) => seconds >= from && seconds <= to);
  return 60 / median(beats.slice(1).map((seconds, index) => seconds - beats[index]));
}

/** Scans the notes and pedals alone, so that no tempo, meter or key signature gives the answer away. */
async function longestTake(home, file) {
  writeFileSync(home.path('song.mid'), midiFile(readMidi(readFileSync(file))));
  const { takes } = await home.json(['jam', 'scan', home.path('song.mid')]);
  return takes.sort((a, b) => b.to - b.from - (a.to - a.from))[0];
}

/** `labelled` holds NAME/NAME.mid, with key_audio.txt and beat_midi.txt beside each. */
export async function jamTheory(home, { labelled }) {
  printHeading('jam-theory: key and tempo of the longest take; naming none counts as wrong');
  if (!labelled) return console.log('  Skipped: name the POP909 folder with --labelled.');
  const names = readdirSync(labelled).filter((name) =>
    existsSync(join(labelled, name, 'key_audio.txt')),
  );
  if (names.length === 0) throw new Error(`No folder in ${labelled} has a key_audio.txt.`);
  const songs = [];
  for (const name of names) {
    const song = join(labelled, name);
    const take = await longestTake(home, join(song, `${name}.mid`));
    const ratio = take.tempo / labelledTempo(song, take);
    const fits = (multiple) => Math.abs(ratio / multiple - 1) <= TEMPO_TOLERANCE;
    const weighted = take.key ? keyScore(parseKey(take.key), labelledKey(song, take)) : 0;
    songs.push({
      'Key named': Boolean(take.key),
      'Key exact': weighted === 1,
      'Key, MIREX-weighted': weighted,
      'Tempo named': Boolean(take.tempo),
      'Tempo within 4%': fits(1),
      'Or x2, x3, a half, a third': TEMPO_MULTIPLES.some(fits),
    });
  }
  console.log(`  ${labelled}: ${songs.length} songs`);
  for (const figure of Object.keys(songs[0])) {
    const sum = songs.reduce((total, song) => total + Number(song[figure]), 0);
    printResult(figure, (100 * sum) / songs.length, { unit: '%' });
  }
}
