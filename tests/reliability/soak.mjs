// Steady mixed work for a long while: memory, threads and open files level off.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';

import { median, megabytes } from '../../bench/measure.mjs';
import { readText } from '../support/files.mjs';
import { Workload } from './workload.mjs';

const REST_MS = 400;
const MOST_GROWTH = 1.1;

const usageOf = ({ pid }) => ({
  memory: megabytes(/^VmRSS:\s*(\d+)/m.exec(readText(`/proc/${pid}/status`))[1]),
  threads: readdirSync(`/proc/${pid}/task`).length,
  files: readdirSync(`/proc/${pid}/fd`).length,
});

export async function soak(scope, home, { minutes }) {
  const work = await Workload.begin(scope, home);
  const tenths = [];
  for (let tenth = 0; tenth < 10; tenth++) {
    const samples = [];
    for (const end = Date.now() + minutes * 6000; Date.now() < end; await pause(REST_MS)) {
      await Promise.all(work.jobs.map((job) => job()));
      samples.push(usageOf(work.family.server.process));
    }
    tenths.push(samples);
  }
  const course = (figure) => tenths.map((samples) => median(samples.map((one) => one[figure])));
  const figures = { 'calls answered': work.calls, receipts: work.receipts.size };
  const growing = [];
  for (const [figure, name] of Object.entries({
    memory: 'MB in use',
    threads: 'threads',
    files: 'open files',
  })) {
    const values = course(figure);
    figures[`${name}, in each tenth`] = values.map((value) => Number(value.toFixed(1))).join(' ');
    // Caches and pools fill during the first half.
    if (values[9] > values[4] * MOST_GROWTH) growing.push(name);
  }
  assert.ok((await work.call('verify_receipts')).ok);
  assert.deepEqual(growing, [], `Still growing: ${JSON.stringify(figures, null, 2)}`);
  return figures;
}
