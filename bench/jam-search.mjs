// Searching years of sittings, and what listening to a silent keyboard costs.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

import { readText } from '../tests/support/files.mjs';
import { dice } from '../tests/support/jams/dice.mjs';
import { generateJam, generatePhrase, generateScales } from '../tests/support/jams/jam.mjs';
import { midiFile } from '../tests/support/jams/midi-file.mjs';
import { isAt } from '../tests/support/jams/month.mjs';
import { joined, passageOf, rest, transposed } from '../tests/support/jams/passages.mjs';
import { Home } from '../tests/support/kept.mjs';
import { ACTIVE_SENSING, Keyboard } from '../tests/support/keyboard.mjs';
import { daysAgo, Studio } from '../tests/support/studio.mjs';
import { Wire } from '../tests/support/wire.mjs';
import { peakMemoryOf, printHeading, printResult, timed } from './measure.mjs';

const SITTING_SECONDS = 1800;
const DAYS = 730;
const ASKS = 20;
const TARGET = { unit: ' ms', atMost: 250 };
const PLANTED_DAYS = 12;
const PHRASE = generatePhrase(1, 8);
const IDLE_SECONDS = 30;
const KEYS = ['C', 'D minor', 'Eb major', 'F#', 'A minor'];

/** Half an hour of jams that no other sitting has, after `opening`, with pauses between them. */
function sitting(index, opening) {
  const luck = dice(index);
  const passages = [opening];
  for (let seconds = 0, seed = 1e4 + index * 100; seconds < SITTING_SECONDS; seed++) {
    const { performance } = luck.chance(0.1) ? generateScales(seed, 90) : generateJam(seed);
    passages.push(rest(luck.between(5, 12)), passageOf(performance.notes));
    seconds += passages.at(-2).duration + passages.at(-1).duration;
  }
  const { notes } = joined(...passages);
  return midiFile({ notes: notes.filter(({ end }) => end < SITTING_SECONDS) });
}

/** Asks until there is a whole answer, so that the time of being told to ask again counts too. */
async function search(wire, args) {
  for (let asks = 1; ; asks++) {
    const result = await wire.tool('search_jams', { detail: true, ...args });
    const isBusy = result._meta?.['kept/error']?.code === 'busy';
    assert.ok(isBusy || !result.isError, JSON.stringify(result));
    if (!isBusy && !result.structuredContent.pending) return { ...result.structuredContent, asks };
    await pause(20);
  }
}

/** Gives the ids of the sittings, and of those that open with PHRASE. */
async function fill(studio, count) {
  const [all, planted] = [[], []];
  for (let index = 0; index < count; index++) {
    const plants = index % Math.ceil(count / PLANTED_DAYS) === 0;
    const bytes = sitting(index, plants ? transposed(PHRASE, index % 7) : rest(0));
    const played = daysAgo(DAYS - Math.floor((index * DAYS) / count));
    const { jam_id: id } = await studio.upload(`${index}.mid`, bytes, played);
    all.push(id);
    if (plants) planted.push(id);
  }
  return { all, planted };
}

/** For each `find`, the arguments of its nth asking: the first over everything, the rest varied. */
function questionsAbout({ all, planted }) {
  const filter = (n) =>
    [{}, { key: KEYS[n % KEYS.length] }, { tempo: 70 + 3 * n }, { from: daysAgo(30 * n) }][n % 4];
  const like = (n) =>
    n === 0
      ? { jam_id: planted[0], near_miss_id: `part_0.0-${PHRASE.duration.toFixed(1)}` }
      : { jam_id: all[(n * 47) % all.length], near_miss_id: `part_${60 * n}.0-${61 * n + 8}.0` };
  return { takes: filter, similar: (n) => ({ ...like(n), ...filter(n) }), recurring: filter };
}

/** Fills the data folder, unless an earlier run with the same `store` has. */
async function stock(home, count, store) {
  const list = join(store, `${count} sittings`, 'ids.json');
  home.env.KEPT_DATA = join(dirname(list), 'data');
  if (existsSync(list)) return JSON.parse(readText(list));
  mkdirSync(dirname(list), { recursive: true });
  const studio = await Studio.at(await home.serve());
  const [filling, ids] = await timed(() => fill(studio, count));
  await studio.search({ find: 'recurring' });
  printResult('Generating and uploading', filling / 1000, { unit: ' s' });
  printResult('Memory while storing', peakMemoryOf(studio.server.process), { unit: ' MB' });
  await studio.server.stop();
  writeFileSync(list, JSON.stringify(ids));
  return ids;
}

async function timeFind(wire, find, argumentsOf) {
  const asked = [];
  for (let n = 0; n <= ASKS; n++) {
    const before = cpuOf(wire.server.process);
    const [wall, answer] = await timed(() => search(wire, { find, ...argumentsOf(n) }));
    asked.push({ wall, cpu: cpuOf(wire.server.process) - before, ...answer });
  }
  const [first, ...later] = asked;
  const slowest = Math.max(...later.map(({ wall }) => wall));
  printResult(`${find}: the first`, first.wall, TARGET);
  printResult(`${find}: slowest of ${ASKS}`, slowest, TARGET);
  printResult(`${find}: the most CPU`, Math.max(...asked.map(({ cpu }) => cpu)), { unit: ' ms' });
  const repeated = asked.filter(({ asks }) => asks > 1).length;
  if (repeated > 0) console.log(`  ${find}: ${repeated} had to be asked again`);
  return first.results;
}

async function searching(home, hours, store) {
  const count = (hours * 3600) / SITTING_SECONDS;
  printHeading(
    `jam-search: ${hours} hours of MIDI in ${count} sittings, each find after a restart`,
  );
  const ids = await stock(home, count, store);
  const token = await home.token({ name: `search ${Date.now()}` });
  const memory = [];
  for (const [find, argumentsOf] of Object.entries(questionsAbout(ids))) {
    const server = await home.serve();
    const wire = Wire.bearing(server, token);
    const results = await timeFind(wire, find, argumentsOf);
    const isPlanted = (result) =>
      ids.planted.includes(result.jam_id) && isAt(result, { start: 0, end: PHRASE.duration });
    const place = results.findIndex(isPlanted) + 1;
    if (find !== 'takes') {
      console.log(`  ${find}: the planted phrase is ${place ? `number ${place}` : 'NOT FOUND'}`);
    }
    if (find === 'recurring') {
      await wire.send('POST', '/api/jams?consent=yes', sitting(count, rest(0)));
      const [afterPlaying] = await timed(() => search(wire, { find }));
      printResult('recurring: after playing', afterPlaying, TARGET);
    }
    memory.push(peakMemoryOf(server.process));
    await server.stop();
  }
  printResult('Memory', Math.max(...memory), { unit: ' MB', atMost: 200 });
}

/** The CPU time of every thread, in ms. The scheduler's count is finer than /proc/PID/stat's. */
const cpuOf = ({ pid }) =>
  readdirSync(`/proc/${pid}/task`)
    .map((thread) => parseInt(readText(`/proc/${pid}/task/${thread}/schedstat`)) / 1e6)
    .reduce((sum, milliseconds) => sum + milliseconds);

/** What a keyboard may be doing while nobody plays. */
const SILENCES = {
  'Not listening': undefined,
  'A silent port': () => {},
  'Switched off': (keyboard) => keyboard.hangUp(),
  Unplugged: (keyboard) => keyboard.unplug(),
  'Active sensing only': (keyboard, home) => {
    const timer = setInterval(() => keyboard.send(ACTIVE_SENSING), 300);
    home.onClose(() => clearInterval(timer));
  },
};

async function idling(parent) {
  printHeading(`jam-search: CPU over ${IDLE_SECONDS} s in which nothing is played`);
  const servers = {};
  for (const [name, fallSilent] of Object.entries(SILENCES)) {
    const home = new Home(parent.root);
    parent.onClose(() => home.close());
    const keyboard = new Keyboard(home).appear();
    const studio = await Studio.at(await home.serve({ args: keyboard.args }));
    servers[name] = studio.server.process;
    if (fallSilent) {
      await studio.listen();
      await keyboard.connect();
      fallSilent(keyboard, home);
    }
    await studio.player.close();
  }
  await pause(2000);
  const before = Object.values(servers).map(cpuOf);
  await pause(IDLE_SECONDS * 1000);
  for (const [index, [name, server]] of Object.entries(servers).entries()) {
    // A thousandth of one core.
    printResult(name, cpuOf(server) - before[index], { unit: ' ms', atMost: IDLE_SECONDS });
  }
}

export async function jamSearch(home, { hours, store = home.root }) {
  await searching(home, hours, resolve(store));
  await idling(home);
}
