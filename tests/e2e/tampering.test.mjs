// Stored receipts that were edited, dropped or reordered are reported.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { sha256, writeTree } from '../support/files.mjs';
import { assertHas, PHOTOS } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';

const sql = (statements) => (data) => execFileSync('sqlite3', [join(data, 'kept.db'), statements]);

const anyManifest = (data) => {
  const folder = join(data, 'manifests/home');
  // The empty one is written afresh by later work.
  return join(
    folder,
    readdirSync(folder).find((name) => name !== sha256('')),
  );
};

const HOME = "household = 'home'";
const FORGE_SUCCESS = `UPDATE receipt_log SET body = replace(body, '"failed"', '"done-and-proven"')
  WHERE ${HOME} AND seq = 2`;

const TAMPERING = {
  'an edited verdict': sql(FORGE_SUCCESS),
  'an edit to the newest receipt': sql(
    `UPDATE receipt_log SET body = body || ' ' WHERE ${HOME} AND seq = 4`,
  ),
  'a body that is no longer JSON': sql(`UPDATE receipt_log SET body = 'oops' WHERE seq = 3`),
  "another receipt's signature": sql(`UPDATE receipt_log SET signature =
    (SELECT signature FROM receipt_log WHERE ${HOME} AND seq = 1) WHERE ${HOME} AND seq = 3`),
  "another receipt's id": sql(`UPDATE receipt_log SET receipt_id =
    (SELECT receipt_id FROM receipt_log WHERE ${HOME} AND seq = 2) WHERE ${HOME} AND seq = 3`),
  'the first receipt dropped': sql(`DELETE FROM receipt_log WHERE ${HOME} AND seq = 1`),
  'a middle receipt dropped': sql(`DELETE FROM receipt_log WHERE ${HOME} AND seq = 2`),
  'a receipt dropped and the gap closed': sql(`DELETE FROM receipt_log WHERE ${HOME} AND seq = 3;
    UPDATE receipt_log SET seq = 3 WHERE ${HOME} AND seq = 4`),
  'the newest receipt dropped': sql(`DELETE FROM receipt_log WHERE ${HOME} AND seq = 4`),
  'the newest receipt dropped, with the head': sql(
    `DELETE FROM receipt_log WHERE ${HOME} AND seq = 4; DELETE FROM chain_heads WHERE ${HOME}`,
  ),
  'every receipt dropped': sql(`DELETE FROM receipt_log WHERE ${HOME}`),
  'two receipts swapped': sql(`UPDATE receipt_log SET seq = -seq WHERE ${HOME} AND seq IN (2, 3);
    UPDATE receipt_log SET seq = 5 + seq WHERE seq < 0`),
  "an edit in the demo's chain": sql(
    "UPDATE receipt_log SET body = body || ' ' WHERE household = 'demo'",
  ),
  'an edited manifest': (data) => appendFileSync(anyManifest(data), '\n'),
  'a missing manifest': (data) => rmSync(anyManifest(data)),
};

/** Four receipts, of which the second is a failure, and one more in the demo. */
async function makeHistory(home) {
  const photos = home.folder('Photos', PHOTOS);
  await home.json(['backup', photos, 'copy']);
  const failure = await home.call('run_task', { task: 'walk the dog' }, { code: 1 });
  await home.call('run_task', { task: 'check the disk' });
  await home.json(['backup', photos, 'copy']);
  await home.run(['call', 'run_task', '{"task":"walk the dog"}', '--demo']);
  return failure;
}

const copyData = (from, to) =>
  cpSync(from, to, { recursive: true, filter: (path) => !path.endsWith('.sock') });

async function assertReported(home, ...flags) {
  const { ok, problems } = await home.json(['receipts', 'verify', ...flags], { code: 1 });
  assert.equal(ok, false);
  assert.notDeepEqual(problems, []);
}

test('`kept receipts verify` reports', async (t) => {
  const original = Home.create(t);
  await makeHistory(original);
  assertHas(await original.json(['receipts', 'verify']), { ok: true, problems: [] });

  for (const [name, tamper] of Object.entries(TAMPERING)) {
    await t.test(name, async (each) => {
      const home = Home.create(each);
      copyData(original.data, home.data);
      tamper(home.data);
      await assertReported(home);

      // Honest work afterwards must not paper over it.
      await home.run(['call', 'run_task', '{"task":"check the disk"}']);
      await assertReported(home);
    });
  }
});

test('a forged receipt is never shown as proven', async (t) => {
  const home = Home.create(t);
  const { receipt_id } = await makeHistory(home);
  sql(FORGE_SUCCESS)(home.data);

  const owner = await (await home.serve()).connect();
  const { receipts } = await owner.call('list_receipts');
  const listed = receipts.find((receipt) => receipt.receipt_id === receipt_id);
  for (const receipt of [listed, await owner.call('get_receipt', { receipt_id })]) {
    assert.equal(receipt.tampered, true);
    assert.notEqual(receipt.verdict, 'done-and-proven');
  }
  assert.equal((await owner.call('verify_receipts')).ok, false);
});

test('the head kept on the backup disk shows that an old database was put back', async (t) => {
  const home = Home.create(t);
  const photos = home.folder('Photos', PHOTOS);
  const head = ['--head', 'copy/.kept/head.json'];
  await home.json(['backup', photos, 'copy']);
  copyData(home.data, home.path('old data'));
  writeTree(photos, { 'new.jpg': 'fresh' });
  await home.json(['backup', photos, 'copy']);
  assert.equal((await home.json(['receipts', 'verify', ...head])).ok, true);

  home.env.KEPT_DATA = home.path('old data');
  assert.equal((await home.json(['receipts', 'verify'])).ok, true);
  await assertReported(home, ...head);
});
