// The ways to a checked copy. Before each run the source is in the page cache, nothing is
// waiting to be written, and there is no destination. Kept reads its copy back from the device;
// rsync's check may read from the cache.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

import { readText, removeTree } from '../tests/support/files.mjs';
import { keptProgram, run } from '../tests/support/process.mjs';
import { megabytes, timed } from './measure.mjs';

export const RSYNC_NAME = 'rsync -a; sync; rsync -acn';

export const DD_NAME = 'dd, flushed and read back';

// It has nothing to read first, hash or name: this is what the disk alone takes.
const DD =
  'dd if=/dev/zero of="$1" bs=1M count="$2" iflag=count_bytes conv=fsync status=none && ' +
  'dd if="$1" of=/dev/null bs=1M iflag=direct status=none';

// --itemize-changes makes the check name any file that differs.
const RSYNC = 'rsync -a "$1/" "$2/" && sync && rsync -acn --itemize-changes "$1/" "$2/"';

/** Gives { seconds, memory, stdout }. Memory is the peak of the largest single process. */
export async function measure(home, command) {
  const report = home.path('peak');
  const timedCommand = ['/usr/bin/time', '--format=%M', `--output=${report}`, ...command];
  const [ms, { code, stdout, stderr }] = await timed(() => run(timedCommand, { env: home.env }));
  assert.equal(code, 0, stdout + stderr);
  return { seconds: ms / 1000, memory: megabytes(readText(report)), stdout };
}

/** Sides for takeTurns. With `again`, Kept's also times a second run that finds nothing new. */
export function copiers(home, source, { count, bytes, again = false }) {
  const copy = home.path('copy');

  async function reset() {
    removeTree(copy);
    removeTree(home.data);
    await home.call('get_household'); // so that making the data folder is not timed
    execFileSync('find', [source, '-type', 'f', '-exec', 'cat', '{}', '+'], { stdio: 'ignore' });
    execFileSync('sync');
  }

  async function backUp(copied) {
    const { stdout, ...figures } = await measure(home, [
      keptProgram,
      'backup',
      source,
      copy,
      '--json',
    ]);
    const { verdict, steps } = JSON.parse(stdout);
    const { evidence } = steps[0];
    assert.deepEqual(
      [verdict, evidence.files, evidence.copied],
      ['done-and-proven', count, copied],
    );
    assert.ok(
      evidence.device_bytes_read >= copied * bytes,
      'the copy was not read from the device',
    );
    return figures;
  }

  return {
    async kept() {
      await reset();
      const first = await backUp(count);
      if (!again) return first;
      const second = await backUp(0);
      return { ...first, secondsAgain: second.seconds, memoryAgain: second.memory };
    },
    async dd() {
      await reset();
      const { seconds, memory } = await measure(home, [
        'sh',
        '-c',
        DD,
        'sh',
        copy,
        String(count * bytes),
      ]);
      return { seconds, memory };
    },
    async rsync() {
      await reset();
      const { stdout, ...figures } = await measure(home, ['sh', '-c', RSYNC, 'sh', source, copy]);
      assert.equal(stdout, '', 'rsync found a difference');
      return figures;
    },
  };
}
