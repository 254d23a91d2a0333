// kept departure solve.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { generateMornings, withDepartures } from '../../bench/mornings.mjs';
import {
  assertValidPlan,
  fromLines,
  mismatches,
  task,
  toLines,
  trialsOfConflict,
} from '../support/departure.mjs';
import { readText } from '../support/files.mjs';
import { assertHas } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { projectRoot } from '../support/process.mjs';

// So long that a busy machine never makes the clock end a search.
const UNHURRIED = ['--limit', '30'];

const CASES = fromLines(readText(projectRoot, 'bench/mornings.jsonl')).filter(
  ({ tasks }) => tasks.length <= 24,
);
const MORNING = {
  id: 'two',
  now: '07:05',
  deadline: '07:30',
  resources: ['zoë', 'bathroom'],
  tasks: [task('wash', 8, ['zoë', 'bathroom']), task('shoes', 5, ['zoë'], { after: ['wash'] })],
};

async function solveText(home, text, flags = UNHURRIED) {
  writeFileSync(home.path('mornings'), text);
  const { code, stdout, stderr } = await home.run([
    'departure',
    'solve',
    'mornings',
    '--json',
    ...flags,
  ]);
  assert.equal(code, 0, stderr);
  return fromLines(stdout).map((result) => {
    assert.ok(result.solve_ms >= 0);
    return { ...result, solve_ms: 0 };
  });
}

const solve = (home, mornings, flags) => solveText(home, toLines(mornings), flags);
const solveOne = async (home, changes) => (await solve(home, [{ ...MORNING, ...changes }]))[0];

test('every value that CP-SAT proved matches, and the plan is always the same', async (t) => {
  const home = Home.create(t);
  const results = await solve(home, CASES);
  CASES.forEach((morning, index) => {
    const result = results[index];
    assert.equal(result.id, morning.id);
    assert.deepEqual(mismatches(morning.expect, result), [], morning.id);
    if (result.status === 'INFEASIBLE') return;
    assertHas(result, { status: 'OPTIMAL', proved: ['priority', 'finish', 'start_sum'] });
    assertValidPlan(morning, result.schedule);
  });
  assert.deepEqual((await solve(home, [...CASES].reverse())).reverse(), results);
});

test('a conflict does not fit, and fits without any one of its tasks', async (t) => {
  const home = Home.create(t);
  const infeasible = CASES.filter(({ expect }) => expect.status === 'INFEASIBLE');
  for (const [index, { conflict, explanation }] of (await solve(home, infeasible)).entries()) {
    assert.match(explanation, /^\P{Ll}.*\.$/u);
    const [whole, ...fewer] = await solve(home, trialsOfConflict(infeasible[index], conflict));
    assert.equal(whole.status, 'INFEASIBLE');
    assert.ok(
      fewer.every(({ status }) => status === 'OPTIMAL'),
      infeasible[index].id,
    );
  }
});

test('a time may be written in any usual way', async (t) => {
  const home = Home.create(t);
  for (const now of ['7:05', '07:05', '7.05', '7:05 am', '7:05AM']) {
    assert.equal((await solveOne(home, { now })).finish, '07:18', now);
  }
  assert.equal((await solveOne(home, { now: '7:05 pm', deadline: '8 pm' })).finish, '19:18');
  assert.equal((await solveOne(home, { now: '12:05 am', deadline: '1:00' })).finish, '00:18');
});

test('a morning and its blocks may run across midnight', async (t) => {
  const home = Home.create(t);
  const blocks = [
    { resource: 'bathroom', from: '23:40', to: '00:02' },
    { resource: 'bathroom', from: '23:58', to: '00:05' },
  ];
  const night = { now: '23:50', blocks };
  assertHas(await solveOne(home, { ...night, deadline: '00:30' }), {
    finish: '00:18',
    start_sum: 38,
  });
  assertHas(await solveOne(home, { ...night, deadline: '24:00' }), {
    status: 'INFEASIBLE',
    earliest_departure: '00:18',
  });
});

test('a file reads the same however it was saved', async (t) => {
  const home = Home.create(t);
  const expected = await solve(home, [MORNING]);
  const [line, pretty] = [JSON.stringify(MORNING), JSON.stringify(MORNING, null, 2)];
  for (const text of [
    line,
    `\ufeff${line}\n`,
    `\r\n${line}\r\n\r\n`,
    pretty,
    `\ufeff${pretty.replaceAll('\n', '\r\n')}`,
    `[${pretty}]`,
  ]) {
    assert.deepEqual(await solveText(home, text), expected, JSON.stringify(text));
  }
  assert.deepEqual(await solveText(home, `\ufeff${line}\r\n${line}\r\n`), [
    ...expected,
    ...expected,
  ]);
});

test('nothing to do, no time at all, and no end in sight', async (t) => {
  const home = Home.create(t);
  const tasks = MORNING.tasks.map((each) => ({ ...each, done: true }));
  assertHas(await solveOne(home, { tasks }), { status: 'OPTIMAL', finish: '07:05', schedule: [] });
  assertHas(await solveOne(home, { deadline: '07:05' }), { earliest_departure: '07:18' });
  const endless = await solveOne(home, {
    blocks: [{ resource: 'zoë', from: '7:00', to: '11:00' }],
  });
  assert.equal(endless.status, 'INFEASIBLE');
  assert.equal(endless.earliest_departure ?? null, null);
});

test('64 tasks, 16 of them optional, 24 resources and 180 minutes are taken', async (t) => {
  const resources = Array.from({ length: 24 }, (_, n) => `r${n}`);
  const tasks = Array.from({ length: 64 }, (_, n) =>
    task(`t${n}`, 60, [resources[n % 24]], { optional: n >= 48, priority: 1 }),
  );
  const morning = { now: '06:00', deadline: '09:00', resources, tasks };
  const [result] = await solve(Home.create(t), [morning], []);
  assertHas(result, { priority: 16, finish: '09:00' });
  assertValidPlan(morning, result.schedule);
});

test('a search that is cut short claims no more than it proved', async (t) => {
  const mornings = generateMornings(64, 6, 1);
  const results = await solve(Home.create(t), mornings, ['--limit', '0.002']);
  assert.ok(results.some(({ status }) => status === 'FEASIBLE' || status === 'UNKNOWN'));
  results.forEach(({ status, schedule, proved, earliest_departure: earliest }, index) => {
    assert.equal(proved.length === 3, status === 'OPTIMAL');
    if (status === 'FEASIBLE' || status === 'OPTIMAL') assertValidPlan(mornings[index], schedule);
    else assert.deepEqual(schedule, []);
    if (status !== 'INFEASIBLE') assert.equal(earliest ?? null, null);
  });
});

test('any solver status is a success, and is put in words without --json', async (t) => {
  const input = toLines([MORNING, { ...MORNING, deadline: '07:10' }]);
  const { code, stdout } = await Home.create(t).run(['departure', 'solve', '-'], { input });
  assert.equal(code, 0);
  assert.match(stdout, /ready at 07:18[^]*07:05-07:13.*wash[^]*earliest departure is 07:18/);
});

test('a file that cannot be read, or a bad limit, is exit status 2', async (t) => {
  const home = Home.create(t);
  const good = toLines([MORNING]);
  home.folder('.', {
    good,
    empty: '',
    cut: good + good.slice(0, 40),
    wide: Buffer.from(`\ufeff${good}`, 'utf16le'),
  });
  for (const [args, pattern] of [
    [['missing'], /missing/],
    [['empty'], /empty/],
    [['cut'], /Line 2/],
    [['wide'], /UTF-8/],
    ...['0', '-1', 'soon', 'nan'].map((limit) => [['good', `--limit=${limit}`], /limit/]),
  ]) {
    const { code, stdout, stderr } = await home.run(['departure', 'solve', ...args]);
    assert.deepEqual([code, stdout], [2, ''], args.join(' '));
    assert.match(stderr, pattern);
  }
});

test('with several departures too, every value is that of CP-SAT', async (t) => {
  // From bench/cpsat_reference.py. No later deadline helps one who must leave before it.
  const proved = [
    { status: 'OPTIMAL', priority: 2, finish: '07:45', start_sum: 136 },
    { status: 'OPTIMAL', priority: 7, finish: '08:06', start_sum: 115 },
    { status: 'INFEASIBLE', earliest_departure: '07:47' },
    { status: 'OPTIMAL', priority: 6, finish: '07:35', start_sum: 112 },
    { status: 'INFEASIBLE', earliest_departure: null },
    { status: 'INFEASIBLE', earliest_departure: null },
    { status: 'OPTIMAL', priority: 1, finish: '08:34', start_sum: 107 },
    { status: 'OPTIMAL', priority: 3, finish: '07:45', start_sum: 107 },
    { status: 'INFEASIBLE', earliest_departure: null },
    { status: 'OPTIMAL', priority: 0, finish: '07:27', start_sum: 57 },
    { status: 'INFEASIBLE', earliest_departure: '08:03' },
    { status: 'INFEASIBLE', earliest_departure: '07:43' },
  ];
  const mornings = withDepartures(CASES.slice(0, proved.length), 1);
  const results = await solve(Home.create(t), mornings);
  mornings.forEach((morning, index) => {
    assert.deepEqual(mismatches(proved[index], results[index]), [], morning.id);
    if (results[index].status === 'OPTIMAL') assertValidPlan(morning, results[index].schedule);
  });
});

test('whoever is in several departures has until the last of them', async (t) => {
  const home = Home.create(t);
  const leaving = (...times) => ({
    departures: times.map((at) => ({ name: `At ${at}`, at, who: ['zoë'] })),
  });
  assertHas(await solveOne(home, leaving('07:18')), { status: 'OPTIMAL', finish: '07:18' });
  assertHas(await solveOne(home, leaving('07:17')), { status: 'INFEASIBLE' });
  assertHas(await solveOne(home, leaving('07:18', '07:10')), { status: 'OPTIMAL' });
});
