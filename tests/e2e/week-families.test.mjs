// `kept week` on each family of tests/families, against the labels in its weeks.json.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { labelledFamilies, load, stageFamily, weeksOf } from '../support/families.mjs';
import { Home } from '../support/kept.mjs';

const isOf = (problem) => (label) =>
  problem.date === label.date && problem.events.includes(label.event);

const statesIn = (labels = []) => labels.map(({ date, who, state }) => `${date} ${who} ${state}`);

/** What Kept missed or made up in one week, in words. */
function faultsOf(week, { must, may = [], days, may_days: mayDays }) {
  const told = week.days.flatMap(({ date, people }) =>
    Object.entries(people)
      .filter(([, state]) => state !== 'usual')
      .map(([who, state]) => `${date} ${who} ${state}`),
  );
  const allowed = [...statesIn(days), ...statesIn(mayDays)];
  return [
    ...must
      .filter((label) => !week.problems.some((problem) => isOf(problem)(label)))
      .map(({ date, event }) => `missed: ${date} ${event}`),
    ...week.problems
      .filter((problem) => ![...must, ...may].some(isOf(problem)))
      .map(({ text }) => `false alarm: ${text}`),
    ...statesIn(days)
      .filter((day) => !told.includes(day))
      .map((day) => `missed: ${day}`),
    ...told.filter((day) => !allowed.includes(day)).map((day) => `false day: ${day}`),
  ];
}

for (const family of labelledFamilies()) {
  test(`the weeks of ${family} are read as labelled`, async (t) => {
    const home = Home.create(t);
    const weeks = weeksOf(family);
    await load(home, stageFamily(home, family), { args: ['--now', weeks[0].now] });
    const faults = [];
    for (const labels of weeks) {
      faults.push(...faultsOf(await home.json(['week', '--now', labels.now]), labels));
    }
    assert.deepEqual(faults, []);
  });
}
