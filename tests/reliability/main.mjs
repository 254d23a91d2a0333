// Runs the trials named on the command line, or all of them. Started by scripts/reliability.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { Home } from '../support/kept.mjs';
import { projectRoot } from '../support/process.mjs';
import { kills } from './kills.mjs';
import { receipts } from './receipts.mjs';
import { soak } from './soak.mjs';

const TRIALS = { kills, soak, receipts };
const SIZES = { kills: 200, minutes: 10, receipts: 1_000_000 };

function exitWithUsage() {
  const flags = Object.entries(SIZES).map(([name, size]) => `[--${name} ${size}]`);
  console.error(`Usage: scripts/reliability [kills] [soak] [receipts] ${flags.join(' ')}`);
  process.exit(2);
}

function readCommandLine() {
  const options = Object.fromEntries(Object.keys(SIZES).map((name) => [name, { type: 'string' }]));
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const given = Object.entries(values).map(([name, text]) => [name, Number(text)]);
    if (!given.every(([, size]) => size > 0)) exitWithUsage();
    if (!positionals.every((name) => Object.hasOwn(TRIALS, name))) exitWithUsage();
    const names = positionals.length > 0 ? positionals : Object.keys(TRIALS);
    return { names, sizes: { ...SIZES, ...Object.fromEntries(given) } };
  } catch {
    return exitWithUsage();
  }
}

const { names, sizes } = readCommandLine();
// The temporary folder may be in memory, and these need a real disk.
const parent = join(projectRoot, 'build/reliability');
mkdirSync(parent, { recursive: true });
for (const name of names) {
  const home = new Home(parent);
  try {
    const figures = await TRIALS[name]({ after: (cleanup) => home.onClose(cleanup) }, home, sizes);
    console.log(`${name}: passed`);
    for (const [what, value] of Object.entries(figures)) console.log(`  ${what.padEnd(36)}${value}`);
  } catch (error) {
    console.log(`${name}: FAILED\n${error.stack}`);
    process.exitCode = 1;
  } finally {
    await home.close();
  }
}
