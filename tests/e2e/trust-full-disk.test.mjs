// The data folder's own disk fills up. It is a small tmpfs, in a mount namespace of the test's.
import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';

import { readTree } from '../support/files.mjs';
import {
  approve,
  ask,
  assertHas,
  DOWNLOADS,
  propose,
  proven,
  statusOf,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { run } from '../support/process.mjs';
import { DISK_BYTES, mountSmallDisk, needsSmallDisk } from '../support/small-disk.mjs';
import { ONE_IDEA } from '../support/tunes.mjs';
import { wavFile } from '../support/sound.mjs';
import { Wire } from '../support/wire.mjs';

const FULL = /disk is full|no space/i;

test('a full disk is named, nothing is done or damaged, and room mends it', needsSmallDisk, async (t) => {
  const home = Home.create(t);
  const { wrapper, filler } = await mountSmallDisk(home);
  const downloads = home.folder('Downloads', DOWNLOADS);
  const create = ['token', 'create', '--name', 'Owner', '--scopes', 'read,propose,approve'];
  const token = (await home.run(create, { wrapper })).stdout.trim();
  const server = await home.serve({ allow: [downloads], wrapper });
  const owner = await server.connect({ token });
  const earlier = await ask(owner, 'check the disk');
  const plan = await propose(owner, tidyDownloads);

  assert.throws(() => writeFileSync(filler, Buffer.alloc(DISK_BYTES)), { code: 'ENOSPC' });
  assert.match(await owner.refusal('execute_approved_action', yesTo(plan)), FULL);
  assert.match(await owner.refusal('run_task', { task: 'check the disk' }), FULL);
  const wire = Wire.bearing(server, token);
  const upload = await wire.send('POST', '/api/jams?consent=yes', wavFile(ONE_IDEA));
  assert.match(upload.json.message, FULL);
  assert.deepEqual(readTree(downloads), DOWNLOADS);
  assert.equal(await statusOf(owner, plan), 'proposed');
  proven(await owner.settled(earlier));

  rmSync(filler);
  proven(await approve(owner, plan));
  await server.kill();
  assertHas(await home.json(['receipts', 'verify'], { wrapper }), { ok: true, entries: 2 });
  const check = await run([...wrapper, 'sqlite3', `${home.data}/kept.db`, 'PRAGMA integrity_check']);
  assert.equal(check.stdout, 'ok\n');
});
