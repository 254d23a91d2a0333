// The morning solver beside CP-SAT, its time limit, and recovery_choices over HTTP.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import {
  assertValidPlan,
  changeRoutines,
  fromLines,
  mismatches,
  read,
  routineFrom,
  toLines,
  trialsOfConflict,
} from '../tests/support/departure.mjs';
import { readText } from '../tests/support/files.mjs';
import { run } from '../tests/support/process.mjs';
import { Wire } from '../tests/support/wire.mjs';
import {
  median,
  peakMemoryIn,
  printHeading,
  printResult,
  printSide,
  takeTurns,
  timed,
  UNDER_TIME,
} from './measure.mjs';
import { generateMornings, withDepartures, withWaysOut } from './mornings.mjs';

const REFERENCE = fileURLToPath(new URL('cpsat_reference.py', import.meta.url));
const GENERATED_SIZES = [12, 24, 40];
const SIZES_WITH_DEPARTURES = [12, 24];
const SEED = 1;
// The count of search nodes usually ends a search first. Under the smallest, the clock does.
const LIMITS_IN_SECONDS = [1, 0.1, 0.01, 0.001, 0.0001];
const HARD_MORNINGS = 12;
const LATE_MORNINGS = 20;

const hasPlan = ({ status }) => status === 'OPTIMAL' || status === 'FEASIBLE';
// Where an early departure cannot be met, no later deadline helps, so there is none to give.
const isProved = ({ status, earliest_departure: earliest }, { departures }) =>
  status === 'OPTIMAL' || (status === 'INFEASIBLE' && Boolean(earliest ?? departures));

function printCount(name, count, total, wanted) {
  const verdict =
    wanted === undefined ? '' : `target ${wanted}: ${count >= wanted ? 'met' : 'MISSED'}`;
  console.log(`  ${name.padEnd(28)}${`${count} of ${total}`.padEnd(38)}${verdict}`.trimEnd());
}

/** Kept and CP-SAT as functions from mornings to { results, memory }. */
function solversIn(home, python) {
  const file = home.path('mornings.jsonl');
  const solver =
    (start) =>
    async (mornings, seconds = 1) => {
      writeFileSync(file, toLines(mornings));
      const { code, stdout, stderr } = await start([file, '--limit', String(seconds)]);
      assert.equal(code, 0, stderr);
      return { results: fromLines(stdout), memory: peakMemoryIn(stderr) };
    };
  return {
    kept: solver(
      (args) =>
        home.start(['departure', 'solve', '--json', ...args], { wrapper: UNDER_TIME }).finished,
    ),
    peer: solver((args) => run([...UNDER_TIME, python, REFERENCE, ...args])),
  };
}

/** What CP-SAT proved in this run, in the form of a case's `expect`. */
function provedBy({ status, priority, finish, start_sum, earliest_departure }) {
  if (status === 'OPTIMAL') return { status, priority, finish, start_sum };
  return earliest_departure ? { status, earliest_departure } : { status };
}

function checkValues(mornings, ours, theirs) {
  const matches = mornings.filter((morning, index) => {
    const result = ours[index];
    if (hasPlan(result)) assertValidPlan(morning, result.schedule);
    const claims = [morning.expect ?? {}, provedBy(theirs[index])];
    const wrong = new Set(claims.flatMap((expect) => mismatches(expect, result)));
    if (wrong.size > 0) console.log(`  ${result.id} (${result.status}) differs in ${[...wrong]}`);
    return wrong.size === 0;
  });
  printCount('Every proved value matches', matches.length, mornings.length, mornings.length);
}

/** CP-SAT is the judge, so that Kept does not mark its own work. */
async function checkConflicts(solvers, mornings, ours) {
  const trials = ours.flatMap(({ status, conflict }, index) =>
    status === 'INFEASIBLE' ? [trialsOfConflict(mornings[index], conflict)] : [],
  );
  if (trials.length === 0) return;
  const { results } = await solvers.peer(trials.flat());
  const minimal = trials.filter(({ length }) => {
    const [whole, ...fewer] = results.splice(0, length);
    return whole.status === 'INFEASIBLE' && fewer.every(hasPlan);
  });
  printCount('Minimal, as CP-SAT confirms', minimal.length, trials.length, trials.length);
}

async function compare(solvers, mornings, repeats) {
  const size = mornings[0].tasks.length;
  const shape = `${size} tasks${mornings[0].departures ? ' and several departures' : ''}`;
  printHeading(
    `departure: the median solve of ${mornings.length} mornings of ${shape}, ${repeats} runs`,
  );
  const last = {};
  const side = (name) => async () => {
    const { results, memory } = await solvers[name](mornings);
    last[name] = results;
    return { ms: median(results.map(({ solve_ms: ms }) => ms)), memory };
  };
  const { kept, peer } = await takeTurns(repeats, { kept: side('kept'), peer: side('peer') });
  printSide('Kept', kept.ms, 'ms', kept.memory);
  printSide('CP-SAT, one worker', peer.ms, 'ms', peer.memory);
  const small = size <= 24;
  printResult(
    'Ratio, CP-SAT to Kept',
    median(peer.ms) / median(kept.ms),
    small ? { atLeast: 100 } : {},
  );
  const total = mornings.length;
  const wanted = size <= 40 ? Math.ceil(total * (small ? 1 : 7 / 8)) : undefined;
  const proved = (results) => results.filter((each, n) => isProved(each, mornings[n])).length;
  printCount('Proved by Kept', proved(last.kept), total, wanted);
  printCount('Proved by CP-SAT', proved(last.peer), total);
  printCount('With a plan', last.kept.filter(hasPlan).length, total);
  checkValues(mornings, last.kept, last.peer);
  await checkConflicts(solvers, mornings, last.kept);
}

async function timeLimit(solvers) {
  printHeading(`departure: the time limit, on ${HARD_MORNINGS} mornings of 64 tasks`);
  const mornings = generateMornings(64, HARD_MORNINGS, SEED);
  const [overshoots, peaks] = [[0], []];
  for (const seconds of LIMITS_IN_SECONDS) {
    const { results, memory } = await solvers.kept(mornings, seconds);
    const times = results.map(({ solve_ms: ms }) => ms);
    const over = times.map((ms) => ms - seconds * 1000).filter((ms) => ms >= 0);
    printSide(`--limit ${seconds}`, times, 'ms', [memory]);
    printCount('  ran to the clock', over.length, times.length);
    printCount(
      '  gave no answer',
      results.filter(({ status }) => status === 'UNKNOWN').length,
      times.length,
    );
    overshoots.push(...over);
    peaks.push(memory);
  }
  printResult('Worst overshoot', Math.max(...overshoots), { unit: ' ms', atMost: 10 });
  printResult('Peak memory', Math.max(...peaks), { unit: ' MB', atMost: 100 });
}

async function choices(home) {
  printHeading(
    `departure: recovery_choices over HTTP, on ${LATE_MORNINGS} infeasible mornings of 24 tasks`,
  );
  const server = await home.serve();
  const [owner, wire] = [await server.connect(), await Wire.to(server)];
  const times = [];
  let rescued = 0;
  for (const morning of generateMornings(24, LATE_MORNINGS, SEED).map(withWaysOut)) {
    await changeRoutines(owner, { routine: routineFrom(morning) });
    assert.equal((await read(owner, { wait_ms: 25_000 })).status, 'INFEASIBLE');
    const [ms, { structuredContent }] = await timed(() => wire.tool('recovery_choices'));
    times.push(ms);
    // A quick answer is worth nothing if it found no way but to leave later.
    const isFix = ({ kind, on_time: onTime }) => onTime && kind !== 'start_earlier';
    if (structuredContent.choices.some(isFix)) rescued++;
  }
  printResult('Median', median(times), { unit: ' ms' });
  printResult('Slowest', Math.max(...times), { unit: ' ms', atMost: 250 });
  printCount('With a fix that is on time', rescued, times.length);
}

export async function departure(home, settings) {
  const { python, mornings: file, generate } = settings;
  const version = await run([
    python,
    '-c',
    'import ortools.sat.python.cp_model; print(ortools.__version__)',
  ]);
  if (version.code !== 0) {
    console.error(`\ndeparture: not run, as ${python} cannot import OR-Tools, its peer. Install`);
    console.error('"ortools" with pip or "ortools-python" from conda-forge, and give that Python');
    console.error('with --python PATH.');
    process.exitCode = 2;
    return;
  }
  printHeading(`departure: OR-Tools ${version.stdout.trim()}, a limit of one second`);
  const mornings = generate
    ? GENERATED_SIZES.flatMap((size) => generateMornings(size, generate, SEED))
    : fromLines(readText(file));
  const solvers = solversIn(home, python);
  for (const size of new Set(mornings.map(({ tasks }) => tasks.length))) {
    const ofSize = mornings.filter(({ tasks }) => tasks.length === size);
    await compare(solvers, ofSize, settings['departure-repeats']);
    if (SIZES_WITH_DEPARTURES.includes(size) && !ofSize.some(({ departures }) => departures))
      await compare(solvers, withDepartures(ofSize, SEED), settings['departure-repeats']);
  }
  await timeLimit(solvers);
  await choices(home);
}
