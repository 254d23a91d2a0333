// How fast and how well sentences are read, and how large the tool list is.
import { isDeepStrictEqual } from 'node:util';

import { fromLines } from '../tests/support/departure.mjs';
import { load, stageFamily } from '../tests/support/families.mjs';
import { readText } from '../tests/support/files.mjs';
import {
  actsOf,
  readSentences,
  sentencesOf,
  talkingFamilies,
  tally,
} from '../tests/support/sentences.mjs';
import { missesIn, readingsOf } from '../tests/support/speech.mjs';
import { rpc, Wire } from '../tests/support/wire.mjs';
import { median, printHeading, printResult, timed } from './measure.mjs';

const FAMILY = 'chicago';
const NOW = '2027-01-12T07:10';
const at = (now) => ['--as', 'Sarah', '--now', now];
const TIMED_SENTENCES = 2000;

const SLURP_INTENTS = {
  query: ['agenda', 'event.when', 'run.who', 'week.check', 'today'],
  set: ['event.add', 'reminder.add'],
  remove: ['event.cancel'],
};

function printShare(name, some, all, target) {
  const percent = (100 * some) / all;
  printResult(`${name}, ${some} of ${all}`, percent, { unit: '%', ...target });
}

async function printActedOn(home, cases) {
  const readings = await readingsOf(home, cases, at(NOW));
  const acted = readings.filter((reading) => actsOf(reading).length > 0);
  printShare('Unrelated, acted on', acted.length, cases.length, { atMost: 0.3 });
}

async function printSlurp(home, rows) {
  const cases = rows.map((row) => ({ ...row, text: row.sentence }));
  const calendar = cases.filter(({ scenario }) => scenario === 'calendar');
  const right = (await readingsOf(home, calendar, at(NOW))).filter(({ intent }, index) =>
    SLURP_INTENTS[calendar[index].action].includes(intent),
  );
  printShare('Calendar, right', right.length, calendar.length, { atLeast: 80 });
  await printActedOn(
    home,
    cases.filter((each) => !calendar.includes(each)),
  );
}

async function printTimes(home, cases) {
  let [right, misread] = [0, 0];
  for (const each of cases) {
    const [{ slots, asks }] = await readingsOf(home, [each], at(each.now));
    if (asks) continue;
    if (isDeepStrictEqual({ ...slots, ...each.slots }, slots)) right++;
    else misread++;
  }
  printShare('Right', right, cases.length, { atLeast: 95 });
  printShare('Misread', misread, cases.length, { atMost: 0 });
}

/** SLURP's rows, cases of times or of intents, or plain lines that are all not for Kept. */
async function printFile(home, path) {
  printHeading(`speech: ${path}`);
  const text = readText(path);
  if (!path.endsWith('.jsonl')) {
    const lines = text.split('\n').filter(Boolean);
    return printActedOn(
      home,
      lines.map((line) => ({ text: line })),
    );
  }
  const cases = fromLines(text);
  if (cases[0].scenario) return printSlurp(home, cases);
  if (cases[0].now) return printTimes(home, cases);
  const misses = await missesIn(home, cases, at(NOW));
  printShare('Right', cases.length - misses.length, cases.length, { atLeast: 85 });
}

async function printFamilies() {
  printHeading("speech: the test families' sentences");
  const judged = [];
  for (const family of talkingFamilies()) judged.push(...(await readSentences(family)));
  const { right, wrong } = tally(judged);
  printShare('Right', right, judged.length, { atLeast: 85 });
  printShare('Wrong', wrong, judged.length, { atMost: 1 });
}

async function printSpeed(home, repeats) {
  const cases = sentencesOf(FAMILY);
  const many = Array.from({ length: TIMED_SENTENCES }, (_, n) => cases[n % cases.length]);
  const times = [];
  for (let run = 0; run < repeats; run++)
    times.push((await timed(() => readingsOf(home, many, at(NOW))))[0]);
  printHeading(`speech: ${many.length} lines through kept say --dry-run, start-up included`);
  printResult('A sentence', median(times) / many.length, { unit: ' ms', atMost: 5 });
}

async function printToolLists(home) {
  const assistant = await Wire.to(await home.serve(), { scopes: 'read,propose,approve' });
  printHeading("speech: an assistant's tools/list, and the part that is not output schemas");
  for (const route of ['/mcp', '/mcp/departure', '/mcp/recovery', '/mcp/jam', '/mcp/chores']) {
    const { text, json } = await assistant.send('POST', route, rpc('tools/list'));
    const { tools } = json.result;
    const inputs = JSON.stringify(tools.map((tool) => ({ ...tool, outputSchema: undefined })));
    const [whole, part] = [text, inputs].map((each) => (Buffer.byteLength(each) / 1e3).toFixed(1));
    console.log(`  ${route.padEnd(28)}${tools.length} tools, ${whole} kB, ${part} kB`);
  }
}

export async function speech(home, { repeats, utterances }) {
  await load(home, stageFamily(home, FAMILY), { args: ['--now', NOW] });
  if (utterances) return printFile(home, utterances);
  await printFamilies();
  await printSpeed(home, repeats);
  await printToolLists(home);
}
