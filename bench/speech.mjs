// How fast and how well utterances are read, and how large the tool list is.
import { readText } from '../tests/support/files.mjs';
import { fromLines } from '../tests/support/departure.mjs';
import { casesIn, missesIn, readingsOf } from '../tests/support/speech.mjs';
import { rpc, Wire } from '../tests/support/wire.mjs';
import { median, printHeading, printResult, timed } from './measure.mjs';

const TIMED_UTTERANCES = 10_000;

/** Labelled lines of JSON, or plain lines that are all not for Kept. */
function casesAt(path) {
  const text = readText(path);
  if (path.endsWith('.jsonl')) return fromLines(text);
  const lines = text.split('\n').filter(Boolean);
  return lines.map((line) => ({ text: line, intent: 'none', slots: {} }));
}

async function printAccuracy(home, name, cases) {
  const misses = await missesIn(home, cases);
  const percent = (100 * misses.length) / cases.length;
  printHeading(`speech: ${name}, ${misses.length} of ${cases.length} misread`);
  if (cases.every(({ intent }) => intent === 'none'))
    printResult('Taken for a command', percent, { unit: '%', atMost: 1 });
  else printResult('Intent and slots right', 100 - percent, { unit: '%', atLeast: 85 });
}

async function printSpeed(home, cases, repeats) {
  const many = Array.from({ length: TIMED_UTTERANCES }, (_, n) => cases[n % cases.length]);
  const times = [];
  for (let run = 0; run < repeats; run++)
    times.push((await timed(() => readingsOf(home, many)))[0]);
  printHeading(`speech: ${many.length} lines through kept say --dry-run, start-up included`);
  printResult('An utterance', median(times) / many.length, { unit: ' ms', atMost: 1 });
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
  const heldOut = casesIn('held-out');
  if (utterances) return printAccuracy(home, utterances, casesAt(utterances));
  await printAccuracy(home, 'held-out wording', heldOut);
  await printAccuracy(home, 'unrelated talk', casesIn('unrelated'));
  await printSpeed(home, heldOut, repeats);
  await printToolLists(home);
}
