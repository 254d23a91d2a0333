// A very big library under a running server: its memory, and how long any one call takes to answer.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

import { numberedFiles, writeTree } from '../tests/support/files.mjs';
import { yesTo } from '../tests/support/household.mjs';
import { toolCall, Wire } from '../tests/support/wire.mjs';
import { writeCorpus } from './corpus.mjs';
import { peakMemoryOf, printHeading, printResult, timed } from './measure.mjs';

export async function library(home, { 'library-files': count, 'loose-files': loose }) {
  printHeading(`library: ${count} small files; the slowest call of each kind, and its work`);
  const photos = writeCorpus(home.folder('Photos'), { count, bytes: 200 });
  const downloads = home.folder('Downloads');
  execFileSync('sync'); // a family's library is not still on its way to the disk
  const server = await home.serve({ allow: [photos, downloads, home.folder('Backup')] });
  const wire = await Wire.to(server);

  // Plain HTTP, as a client takes longer to compile a tool's schema than Kept takes to answer.
  const timedCall = (name, args) =>
    timed(
      async () =>
        (await wire.post(toolCall(name, { detail: true, ...args }))).json.result.structuredContent,
    );

  /** Gives the result, or its receipt once the work has ended, following it as a client would. */
  async function call(name, tool, args) {
    let [slowest, result] = await timedCall(tool, args);
    const [work] = await timed(async () => {
      while (result.verdict === 'running') {
        await pause(100);
        const [ms, now] = await timedCall('get_receipt', { receipt_id: result.receipt_id });
        [slowest, result] = [Math.max(slowest, ms), now];
      }
    });
    assert.equal(result.verdict ?? 'done-and-proven', 'done-and-proven', JSON.stringify(result));
    printResult(name, slowest, { unit: ' ms', atMost: 250 });
    if (work > 1) printResult('  and then', work / 1000, { unit: ' s' });
    return result;
  }
  const ask = (task) => call(task.slice(0, 27), 'run_task', { task });
  const agree = async (task) =>
    call('  approving it', 'execute_approved_action', yesTo(await ask(task)));

  const first = await ask('back up Photos');
  await call('its receipt', 'get_receipt', { receipt_id: first.receipt_id });
  renameSync(join(photos, 'album-1'), join(photos, 'Wedding'));
  await ask('back up Photos again');
  await call('get_today', 'get_today');
  const [{ backup_id }] = (await call('get_backups', 'get_backups')).backups;
  await call('browsing a day', 'get_backups', { backup_id, run: 1, folder: 'album-2%2F' });
  await ask('is my backup still good?');
  rmSync(join(photos, 'Wedding'), { recursive: true });
  await agree('restore the Wedding folder');
  await ask('restore IMG_77.jpg');
  await ask('restore the photo from today');
  await agree('restore everything');
  await ask('find duplicates in Photos');
  await ask('back up Photos every night');
  printResult("Kept's memory", peakMemoryOf(server.process), { unit: ' MB', atMost: 100 });

  printHeading(`library: ${loose} loose files in one folder`);
  writeTree(downloads, numberedFiles(loose, { bytes: 1 }));
  await agree('tidy Downloads');
  await agree('undo the tidy-up');
  printResult("Kept's memory", peakMemoryOf(server.process), { unit: ' MB' });
}
