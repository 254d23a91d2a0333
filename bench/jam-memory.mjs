// Whether search_jams finds the one phrase that comes back across a month of sittings.
import { join } from 'node:path';

import { writeTree } from '../tests/support/files.mjs';
import { midiFile } from '../tests/support/jams/midi-file.mjs';
import { generateMonth, isAt } from '../tests/support/jams/month.mjs';
import { Home } from '../tests/support/kept.mjs';
import { daysAgo, Studio } from '../tests/support/studio.mjs';
import { printHeading, printResult } from './measure.mjs';
import { playedMaterial } from './played-material.mjs';

const TOP = 3;
const SHOWN = 10;

const fileName = (day) => `day ${String(day).padStart(2, '0')}.mid`;
const span = (from, to) => `${from.toFixed(1)}-${to.toFixed(1)}`;

/** Uploads the month and asks both questions. Each result gains the `part` that it falls on. */
async function ask(home, month) {
  const studio = await Studio.at(await home.serve());
  const ids = [];
  for (const [day, sitting] of month.entries()) {
    const played = daysAgo(month.length - day);
    ids.push((await studio.upload(fileName(day), midiFile(sitting), played)).jam_id);
  }
  const search = async (args) => {
    const { results } = await studio.search({ limit: SHOWN, ...args });
    return results.map((result) => {
      const { parts } = month[ids.indexOf(result.jam_id)];
      const middle = (result.from + result.to) / 2;
      const part =
        parts.find((each) => each.role === 'planted' && isAt(result, each)) ??
        parts.find(
          ({ role, start, end }) => role !== 'planted' && start <= middle && middle <= end,
        );
      return { ...result, part };
    });
  };
  const planted = month.flatMap(({ parts }) => parts.filter(({ role }) => role === 'planted'));
  const [{ day, start, end }] = planted;
  const recurring = await search({ find: 'recurring' });
  const like = { jam_id: ids[day], near_miss_id: `part_${span(start, end)}` };
  const similar = await search({ find: 'similar', ...like });
  return { planted, recurring, similar };
}

function judge({ planted, recurring, similar }) {
  const isPlanted = ({ part }) => part?.role === 'planted';
  const top = recurring.slice(0, TOP);
  const found = top.find(isPlanted);
  return {
    found: Boolean(found),
    first: top.length > 0 && found === top[0],
    counted: found?.days === planted.length,
    similar: similar.slice(0, TOP).some((one) => isPlanted(one) && one.part !== planted[0]),
    scales: top.some(({ part }) => part?.role === 'scales'),
  };
}

function printMiss(seed, answers, verdict) {
  const { planted } = answers;
  const missed = [!verdict.found && 'recurring', !verdict.similar && 'similar'].filter(Boolean);
  console.log(`  Missed by ${missed.join(' and ')}: --seed ${seed} --trials 1, ${planted[0].name}`);
  for (const { day, start, end, semitones, stretch, slips } of planted) {
    const how = `${semitones} semitones, x${stretch.toFixed(2)}, ${slips.join(' and ')}`;
    console.log(`    planted    ${fileName(day)} ${span(start, end)}: ${how}`);
  }
  for (const find of missed) {
    for (const [rank, { name, from, to, days, likeness, part }] of answers[find].entries()) {
      if (rank >= TOP && part?.role !== 'planted') continue;
      const what = part ? `${part.role}, ${part.name}` : 'between parts';
      const score = days ? `${days} days` : `likeness ${likeness}`;
      console.log(
        `    ${`${find} ${rank + 1}`.padEnd(13)}${name} ${span(from, to)}: ${score}, ${what}`,
      );
    }
  }
}

function leaveSittings(folder, month) {
  const files = month.map((sitting, day) => [fileName(day), midiFile(sitting)]);
  const truth = month.map(({ parts }, day) => [fileName(day), parts]);
  writeTree(folder, {
    ...Object.fromEntries(files),
    'parts.json': JSON.stringify(Object.fromEntries(truth), null, 1),
  });
}

export async function jamMemory({ root }, { trials, seed: firstSeed, phrases, songs, misses }) {
  printHeading(
    `jam-memory: ${trials} months, with ${phrases ? 'real' : 'generated'} phrases planted`,
  );
  const materialFrom = playedMaterial(phrases, songs);
  const verdicts = [];
  for (let seed = firstSeed; seed < firstSeed + trials; seed++) {
    const month = generateMonth(seed, { materialFrom });
    const home = new Home(root);
    const answers = await ask(home, month).finally(() => home.close());
    const verdict = judge(answers);
    verdicts.push(verdict);
    if (verdict.found && verdict.similar) continue;
    printMiss(seed, answers, verdict);
    if (misses) leaveSittings(join(misses, String(seed)), month);
  }
  const share = (name) => (100 * verdicts.filter((verdict) => verdict[name]).length) / trials;
  printResult('Recurring, in the top three', share('found'), { unit: '%', atLeast: 90 });
  printResult('Recurring, first', share('first'), { unit: '%' });
  printResult('Its days counted exactly', share('counted'), { unit: '%' });
  printResult('Scales in the top three', share('scales'), { unit: '%' });
  printResult('Similar, in the top three', share('similar'), { unit: '%' });
}
