// Labelled utterances, and how the interpreter reads them.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';

import { fromLines } from './departure.mjs';
import { readText } from './files.mjs';
import { projectRoot } from './process.mjs';

export const casesIn = (name) => fromLines(readText(projectRoot, 'tests/speech', `${name}.jsonl`));

/** Gives { intent, slots, then } for each case, by `kept say --dry-run`. */
export async function readingsOf(home, cases) {
  const input = cases.map(({ text }) => `${text}\n`).join('');
  const { code, stdout, stderr } = await home.run(['say', '--dry-run'], { input });
  assert.equal(code, 0, stderr);
  const readings = fromLines(stdout);
  assert.equal(readings.length, cases.length);
  return readings;
}

/** The cases that are read wrongly, in intent or slots, each with what was `heard`. */
export async function missesIn(home, cases) {
  const readings = await readingsOf(home, cases);
  return cases
    .map((each, index) => ({ ...each, heard: readings[index] }))
    .filter(
      ({ intent, slots, heard }) =>
        heard.intent !== intent || !isDeepStrictEqual(heard.slots, slots),
    );
}
