// Runs the benchmarks named on the command line, or all of them. Started by scripts/bench.
import { mkdirSync, statfsSync } from 'node:fs';
import { cpus, release } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { Home } from '../tests/support/kept.mjs';
import { projectRoot } from '../tests/support/process.mjs';
import { agenda } from './agenda.mjs';
import { backup } from './backup.mjs';
import { calendarLimits } from './calendar-limits.mjs';
import { calls } from './calls.mjs';
import { departure } from './departure.mjs';
import { jamAccuracy } from './jam-accuracy.mjs';
import { jamMemory } from './jam-memory.mjs';
import { jamSearch } from './jam-search.mjs';
import { jamTheory } from './jam-theory.mjs';
import { jam } from './jam.mjs';
import { library } from './library.mjs';
import { night, years } from './nights.mjs';
import { recovery } from './recovery.mjs';
import { scale } from './scale.mjs';
import { speech } from './speech.mjs';
import { startup } from './startup.mjs';
import { week } from './week.mjs';

const BENCHMARKS = {
  calls,
  startup,
  backup,
  night,
  years,
  library,
  scale,
  departure,
  recovery,
  week,
  agenda,
  'calendar-limits': calendarLimits,
  jam,
  'jam-accuracy': jamAccuracy,
  'jam-memory': jamMemory,
  'jam-search': jamSearch,
  'jam-theory': jamTheory,
  speech,
};
const IN_MEMORY_FILE_SYSTEMS = [0x01021994, 0x858458f6]; // tmpfs, ramfs

/** name: [default, meaning] */
const FLAGS = {
  dir: [join(projectRoot, 'build/bench'), 'where to work: a folder on the disk to be measured'],
  repeats: ['5', 'runs of each side, taking turns'],
  seconds: ['5', 'calls: the length of a run'],
  photos: ['300', 'backup: how many 3 MB photos'],
  'small-files': ['20000', 'backup, night: how many 4 KB files'],
  years: ['5', 'years: how many, of a backup each night'],
  'years-files': ['50000', 'years: the files at the start'],
  'library-files': ['500000', 'library: how many files'],
  'loose-files': ['200000', 'library: how many to tidy'],
  sizes: ['25000,50000,100000,200000', 'scale: the numbers of files, smallest first'],
  'scale-repeats': ['3', 'scale: runs of each side at each size'],
  python: ['python3', 'departure: a Python that has OR-Tools'],
  mornings: [join(projectRoot, 'bench/mornings.jsonl'), 'departure: the mornings, one a line'],
  generate: [undefined, 'departure: instead, generate this many mornings of each size'],
  'departure-repeats': ['3', 'departure: runs of each side'],
  stored: ['10000', 'recovery, week: the events stored, and then ten times as many'],
  disruptions: ['500', 'recovery: disruptions in a run'],
  'week-calls': ['200', 'week: the most calls in a run, which also ends after a second'],
  'agenda-events': ['5000', 'agenda: the events in the calendar'],
  jams: ['60', 'jam-accuracy: held-out jams of each way of playing'],
  labelled: [
    undefined,
    'jam-accuracy: instead, a folder of jams with a labels.json; jam-theory: POP909',
  ],
  trials: ['40', 'jam-memory: how many households, each with a month of sittings'],
  seed: ['1', 'jam-memory: the seed of the first trial'],
  phrases: [undefined, 'jam-memory: a folder of real playing to plant, with a labels.json'],
  songs: [undefined, 'jam-memory: a folder of MIDI files to play between the phrases'],
  misses: [undefined, 'jam-memory: a folder to leave the sittings of each missed trial in'],
  hours: ['500', 'jam-search: the hours of MIDI stored'],
  store: [undefined, 'jam-search: a folder in which to keep those hours for the next run'],
  utterances: [undefined, 'speech: instead, a .jsonl of cases, or lines that are not for Kept'],
};
const PATH_FLAGS = [
  'python',
  'mornings',
  'labelled',
  'phrases',
  'songs',
  'misses',
  'store',
  'utterances',
];

function exitWithUsage(status) {
  console.error(`Usage: scripts/bench [${Object.keys(BENCHMARKS).join('] [')}] [flags]`);
  for (const [name, [fallback, meaning]] of Object.entries(FLAGS)) {
    console.error(`  --${name.padEnd(19)}${meaning}${fallback ? ` (${fallback})` : ''}`);
  }
  process.exit(status);
}

function readCommandLine() {
  const options = { help: { type: 'boolean' } };
  for (const [name, [fallback]] of Object.entries(FLAGS)) {
    options[name] = { type: 'string', ...(fallback && { default: fallback }) };
  }
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const { help, dir, sizes, ...settings } = values;
    if (help) exitWithUsage(0);
    const count = (text) => (/^[1-9]\d*$/.test(text) ? Number(text) : exitWithUsage(2));
    for (const name of Object.keys(settings)) {
      if (!PATH_FLAGS.includes(name)) settings[name] = count(settings[name]);
    }
    if (!positionals.every((name) => Object.hasOwn(BENCHMARKS, name))) exitWithUsage(2);
    const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
    return { names, dir, settings: { ...settings, sizes: sizes.split(',').map(count) } };
  } catch (error) {
    console.error(error.message);
    return exitWithUsage(2);
  }
}

const { names, dir, settings } = readCommandLine();
mkdirSync(dir, { recursive: true });
if (IN_MEMORY_FILE_SYSTEMS.includes(statfsSync(dir).type)) {
  console.error(`${dir} is in memory. Name a folder on a real disk with --dir.`);
  process.exit(2);
}

console.log(`${cpus().length} x ${cpus()[0].model}, Linux ${release()}, Node ${process.version}`);
console.log('Figures are medians, with the range in brackets. Memory is the highest peak.');
for (const name of names) {
  const home = new Home(dir);
  try {
    await BENCHMARKS[name](home, settings);
  } finally {
    await home.close();
  }
}
