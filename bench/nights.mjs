// What a night adds and takes, and a restore of everything, beside restic; and five years of nights.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { fakeClock } from '../tests/support/clock.mjs';
import { removeTree, writeTree } from '../tests/support/files.mjs';
import { keptProgram } from '../tests/support/process.mjs';
import { measure } from './copiers.mjs';
import { SMALL_FILE_BYTES, writeCorpus } from './corpus.mjs';
import { median, printHeading, printResult, printSide, takeTurns } from './measure.mjs';

const NEW_A_NIGHT = 5;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

const kilobytesIn = (...folders) =>
  parseInt(
    String(
      execFileSync('du', ['--bytes', '--total', '--summarize', '--exclude=versions', ...folders]),
    )
      .trim()
      .split('\n')
      .at(-1),
  ) / 1000;

/** Backups onto a granted disk, so that each has Kept's copy of itself, as a night's does. */
async function keptBackups(home, source) {
  const copy = join(home.folder('Backup'), 'Photos');
  await home.call('grant_folder', { path: home.path('Backup') });
  const records = () => kilobytesIn(home.data, join(copy, '.kept'));
  async function backUp() {
    const { stdout, ...figures } = await measure(home, [
      keptProgram,
      'backup',
      source,
      copy,
      '--json',
    ]);
    return { evidence: JSON.parse(stdout).steps[0].evidence, ...figures };
  }
  await backUp();
  return { copy, records, backUp };
}

export async function night(home, { repeats, 'small-files': count }) {
  const source = writeCorpus(home.folder('Photos'), { count, bytes: SMALL_FILE_BYTES });
  Object.assign(home.env, { RESTIC_REPOSITORY: home.path('restic'), RESTIC_PASSWORD: 'a phrase' });
  const restic = (...words) => measure(home, ['restic', '--quiet', ...words]);
  await restic('init');
  await restic('backup', source);
  const kept = await keptBackups(home, source);

  const nights = 4 * repeats;
  printHeading(`night: ${NEW_A_NIGHT} new files among ${count}, ${nights} nights`);
  let turns = 0;
  const aNight = (size, backUp) => async () => {
    if (turns++ % 2 === 0) {
      const from = count + (turns >> 1) * NEW_A_NIGHT;
      writeCorpus(source, { from, count: from + NEW_A_NIGHT, bytes: SMALL_FILE_BYTES });
    }
    execFileSync('sync');
    const before = size();
    const { seconds, memory } = await backUp();
    return { seconds, memory, added: size() - before };
  };
  const sides = await takeTurns(nights, {
    kept: aNight(kept.records, kept.backUp),
    restic: aNight(
      () => kilobytesIn(home.path('restic')),
      () => restic('backup', source),
    ),
  });
  printSide('kept backup', sides.kept.seconds, 's', sides.kept.memory);
  printSide('restic backup', sides.restic.seconds, 's', sides.restic.memory);
  printResult('Ratio, Kept to peer', median(sides.kept.seconds) / median(sides.restic.seconds), {
    atMost: 0.25,
  });
  printResult("Kept's records, a night", mean(sides.kept.added), { unit: ' kB', atMost: 50 });
  printResult('The most in one night', Math.max(...sides.kept.added), { unit: ' kB' });
  printResult(
    "restic's records, a night",
    mean(sides.restic.added) - (NEW_A_NIGHT * SMALL_FILE_BYTES) / 1000,
    { unit: ' kB' },
  );

  printHeading(`night: a verified restore of everything, on a new computer, ${repeats} runs`);
  const [out, data] = [home.path('out'), home.path('new data')];
  const afresh = (restore) => () => {
    [out, data].forEach(removeTree);
    execFileSync('sync');
    return restore();
  };
  const restores = await takeTurns(repeats, {
    kept: afresh(() => measure(home, [keptProgram, 'restore', kept.copy, out, '--data', data])),
    restic: afresh(() => restic('restore', 'latest', '--verify', '--no-cache', '--target', out)),
  });
  printSide('kept restore', restores.kept.seconds, 's', restores.kept.memory);
  printSide('restic restore --verify', restores.restic.seconds, 's', restores.restic.memory);
  printResult(
    'Ratio, Kept to peer',
    median(restores.kept.seconds) / median(restores.restic.seconds),
    { atMost: 1 },
  );
}

export async function years(home, { 'years-files': count, years: howMany }) {
  printHeading(
    `years: ${count} files; each night ${NEW_A_NIGHT} new and one edited, each week one renamed and one deleted`,
  );
  const source = writeCorpus(home.folder('Photos'), { count, bytes: SMALL_FILE_BYTES });
  const dateOf = (day) => new Date(Date.UTC(2027, 0, 1 + day)).toISOString().slice(0, 10);
  const setClock = fakeClock(home, 'UTC', `${dateOf(0)} 01:30`);
  const kept = await keptBackups(home, source);
  printResult('Records of the first backup', kept.records() / 1000, { unit: ' MB' });
  const pathOf = (n) => join(source, `album-${Math.floor(n / 500)}/IMG_${n}.jpg`);
  for (let year = 0, day = 1; year < howMany; year++) {
    const before = kept.records();
    const seconds = [];
    for (; day <= 365 * (year + 1); day++) {
      setClock(`${dateOf(day)} 01:30`);
      const from = count + day * NEW_A_NIGHT;
      writeCorpus(source, { from, count: from + NEW_A_NIGHT, bytes: SMALL_FILE_BYTES });
      writeTree(source, { 'diary.txt': randomBytes(100) });
      if (day % 7 === 0) {
        renameSync(pathOf(day), `${pathOf(day)}.favourite`);
        rmSync(pathOf(day + 1));
      }
      const { evidence, ...figures } = await kept.backUp();
      assert.equal(evidence.copied, NEW_A_NIGHT + 1);
      seconds.push(figures.seconds);
    }
    printResult(`Year ${year + 1}: records, a night`, (kept.records() - before) / 365, {
      unit: ' kB',
      atMost: 50,
    });
    printResult(`Year ${year + 1}: time, a night`, median(seconds), { unit: ' s' });
  }
  const { stdout } = await measure(home, [
    keptProgram,
    'restore',
    kept.copy,
    home.path('out'),
    '--as-of',
    dateOf(0),
    '--data',
    home.path('new data'),
    '--json',
  ]);
  assert.equal(JSON.parse(stdout).steps[0].evidence.restored, count);
}
