// The families' labelled sentences, how Kept reads them, and whether that is right.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

import { fromLines } from './departure.mjs';
import { labelledFamilies, load, stageFamily, weeksOf } from './families.mjs';
import { readText } from './files.mjs';
import { Home } from './kept.mjs';
import { projectRoot } from './process.mjs';

const CHANGE_NOTHING = new Set([
  ...['none', 'help', 'today', 'agenda', 'event.when', 'run.who', 'week.check'],
  ...['departure.status', 'departure.choices', 'backup.status', 'receipt.last', 'receipt.list'],
]);

const fileOf = (family) => join(projectRoot, 'tests/families', family, 'sentences.jsonl');

export const talkingFamilies = () => labelledFamilies().filter((name) => existsSync(fileOf(name)));

/** Each case is { text, as, now, means }, with `ask` if only a question can settle it. */
export const sentencesOf = (family) => fromLines(readText(fileOf(family)));

/** One meaning for each person, so that "A and B" equals "A" then "B". */
const atomsOf = (meanings) =>
  meanings
    .filter(({ intent }) => intent !== 'none')
    .flatMap(({ intent, slots = {} }) =>
      slots.who?.length
        ? slots.who.map((who) => ({ intent, slots: { ...slots, who } }))
        : [{ intent, slots }],
    );

/** Only the slots in the label are compared. */
const fits = (heard, meant) =>
  heard.intent === meant.intent &&
  Object.entries(meant.slots).every(([slot, value]) =>
    isDeepStrictEqual(heard.slots[slot] ?? null, value),
  );

/** What Kept would record or propose without asking. */
export const actsOf = (reading) =>
  atomsOf(reading.asks ? [] : [reading, ...reading.then]).filter(
    ({ intent }) => !CHANGE_NOTHING.has(intent),
  );

/**
 * 'right'; 'wrong' if, without asking, Kept would record or propose what was not meant; or 'missed'
 * if it asks needlessly, understands nothing or answers another question.
 */
export function judge({ means, ask }, reading) {
  const heard = atomsOf([reading, ...(reading.then ?? [])]);
  const meant = atomsOf(means);
  const acts = actsOf(reading);
  if (ask) return reading.asks ? 'right' : acts.length > 0 ? 'wrong' : 'missed';
  if (acts.some((act) => !meant.some((atom) => fits(act, atom)))) return 'wrong';
  if (meant.length === 0) return 'right';
  const isWhole = meant.every((atom) => heard.some((one) => fits(one, atom)));
  return isWhole && !reading.asks ? 'right' : 'missed';
}

async function dryRun(home, cases) {
  const [{ as, now }] = cases;
  const args = ['say', '--dry-run', '--json', '--as', as, '--now', now];
  const input = cases.map(({ text }) => `${text}\n`).join('');
  const { code, stdout, stderr } = await home.run(args, { input });
  assert.equal(code, 0, stderr);
  const readings = fromLines(stdout);
  assert.equal(readings.length, cases.length);
  return readings;
}

/** The cases in their order, each with its `reading` and `verdict`, from a new data folder. */
export async function readSentences(family, cases = sentencesOf(family)) {
  const home = Home.create();
  try {
    await load(home, stageFamily(home, family), { args: ['--now', weeksOf(family)[0].now] });
    const readings = new Map();
    for (const first of cases) {
      if (readings.has(first)) continue;
      const alike = cases.filter(({ as, now }) => as === first.as && now === first.now);
      (await dryRun(home, alike)).forEach((reading, index) => readings.set(alike[index], reading));
    }
    return cases.map((each) => {
      const reading = readings.get(each);
      return { ...each, reading, verdict: judge(each, reading) };
    });
  } finally {
    await home.close();
  }
}

/** { right, missed, wrong }, as counts. */
export function tally(judged) {
  const counts = { right: 0, missed: 0, wrong: 0 };
  for (const { verdict } of judged) counts[verdict]++;
  return counts;
}
