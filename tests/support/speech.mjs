// Labelled utterances, and how they are read.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';

import { fromLines } from './departure.mjs';
import { readText } from './files.mjs';
import { projectRoot } from './process.mjs';
import { actsOf } from './sentences.mjs';

export const casesIn = (name) => fromLines(readText(projectRoot, 'tests/speech', `${name}.jsonl`));

/** Gives { intent, slots, then, asks } for each case, by `kept say --dry-run`. */
export async function readingsOf(home, cases, flags = []) {
  const input = cases.map(({ text }) => `${text}\n`).join('');
  const { code, stdout, stderr } = await home.run(['say', '--dry-run', ...flags], { input });
  assert.equal(code, 0, stderr);
  const readings = fromLines(stdout);
  assert.equal(readings.length, cases.length);
  return readings;
}

/** Only the slots in the label are compared. Talk that means nothing may still be asked about. */
function isRight({ intent, slots }, heard) {
  if (intent === 'none') return actsOf(heard).length === 0;
  return (
    heard.intent === intent &&
    Object.entries(slots).every(([slot, value]) => isDeepStrictEqual(heard.slots[slot], value))
  );
}

/** The cases that are read wrongly, each with what was `heard`. */
export async function missesIn(home, cases, flags = []) {
  const readings = await readingsOf(home, cases, flags);
  return cases
    .map((each, index) => ({ ...each, heard: readings[index] }))
    .filter((each) => !isRight(each, each.heard));
}
