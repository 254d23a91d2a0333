// Searching years of sittings, and what listening to a silent keyboard costs.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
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

async function untilSearchable(wire) {
  while ((await search(wire, { find: 'recurring' })).pending) await pause(500);
}

async function search(wire, args) {
  const result = await wire.tool('search_jams', { detail: true, ...args });
  assert.ok(!result.isError, JSON.stringify(result));
  return result.structuredContent;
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

async function searching(home, hours) {
  const count = (hours * 3600) / SITTING_SECONDS;
  printHeading(
    `jam-search: ${hours} hours of MIDI in ${count} sittings, each find after a restart`,
  );
  let studio = await Studio.at(await home.serve());
  const wire = () => Wire.bearing(studio.server, studio.token);
  const [filling, ids] = await timed(() => fill(studio, count));
  const [waiting] = await timed(() => untilSearchable(wire()));
  printResult('Generating and uploading', filling / 1000, { unit: ' s' });
  printResult('Until all is searchable', waiting / 1000, { unit: ' s' });
  const memory = [peakMemoryOf(studio.server.process)];
  printResult('Memory while storing', memory[0], { unit: ' MB' });

  for (const [find, argumentsOf] of Object.entries(questionsAbout(ids))) {
    await studio.server.stop();
    studio = await Studio.at(await home.serve());
    const asked = [];
    for (let n = 0; n <= ASKS; n++) {
      asked.push(await timed(() => wire().tool('search_jams', { find, ...argumentsOf(n) })));
    }
    const [first, ...later] = asked.map(([milliseconds]) => milliseconds);
    printResult(`${find}: the first`, first, { unit: ' ms', atMost: 250 });
    printResult(`${find}: slowest of ${ASKS}`, Math.max(...later), { unit: ' ms', atMost: 250 });
    const refused = asked.filter(([, { isError }]) => isError).length;
    if (refused > 0) console.log(`  ${refused} of these were refused`);
    const { results, pending } = await search(wire(), { find, ...argumentsOf(0) });
    assert.ok(!pending, 'a restart leaves nothing to go through again');
    memory.push(peakMemoryOf(studio.server.process));
    if (find === 'takes') continue;
    const isPlanted = (result) =>
      ids.planted.includes(result.jam_id) && isAt(result, { start: 0, end: PHRASE.duration });
    const place = results.findIndex(isPlanted) + 1;
    console.log(`  ${find}: the planted phrase is ${place ? `number ${place}` : 'NOT FOUND'}`);
  }
  await studio.upload('today.mid', sitting(count, PHRASE));
  const [afterPlaying] = await timed(() => search(wire(), { find: 'recurring' }));
  printResult('recurring: after playing', afterPlaying, { unit: ' ms', atMost: 250 });
  memory.push(peakMemoryOf(studio.server.process));
  printResult('Memory', Math.max(...memory.slice(1)), { unit: ' MB', atMost: 200 });
  await studio.server.stop();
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

export async function jamSearch(home, { hours }) {
  await searching(home, hours);
  await idling(home);
}
