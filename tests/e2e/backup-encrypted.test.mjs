// An encrypted disk, through the real restic. `scripts/peers off-site` tries SFTP, S3 and rclone.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { agree } from '../support/backups.mjs';
import { corrupt, listFiles, readTree } from '../support/files.mjs';
import { ask, assertVerdict, proven, serveHousehold } from '../support/household.mjs';
import {
  assertResticRestores,
  backUpAndRestore,
  householdWithPhrase,
} from '../support/off-site.mjs';
import { Wire } from '../support/wire.mjs';

test('the phrase is shown once, must be confirmed, and comes before any place', async (t) => {
  const { server, disk } = await serveHousehold(t);
  const wire = await Wire.to(server);
  const post = (path, body = {}) => wire.send('POST', `/api/${path}`, body);
  const stale = (await post('phrase')).json.phrase;
  const { phrase } = (await post('phrase')).json;
  assert.equal(phrase.split(' ').length, 12);
  assert.equal(
    (await post('off-site', { name: 'Attic', address: join(disk, 'safe') })).json.code,
    'no_phrase',
  );
  for (const [typed, cause] of [
    [stale, /order/],
    [phrase.replace(/^\w+/, 'aplpe'), /Word 1 is misspelled/],
    [phrase.replace(/^\w+/, ''), /that is 11/],
  ]) {
    assert.match((await post('phrase/confirm', { phrase: typed })).json.message, cause);
  }
  assert.deepEqual((await post('phrase/confirm', { phrase })).json, {
    confirmed: true,
    is_awaited: false,
  });
  assert.equal((await post('phrase')).status, 409);
  assert.deepEqual((await wire.get('/api/phrase')).json, { confirmed: true, is_awaited: false });
  assert.equal(
    (await (await Wire.to(server, { scopes: 'read,propose,approve' })).get('/api/phrase')).status,
    403,
  );

  for (const address of [
    'nas/photos',
    '/etc/safe',
    'sftp://-oProxyCommand=x@127.0.0.1/a',
    'sftp://me:pw@127.0.0.1/a',
    'rclone::local:/tmp',
  ]) {
    assert.equal(
      (await post('off-site', { name: 'Attic', address })).json.place,
      'address',
      address,
    );
  }
  assert.ok(!server.process.stderr.includes(phrase));
});

test('an encrypted disk is proven by reading it back, and plain restic restores it', async (t) => {
  const household = await householdWithPhrase(t);
  const { owner, disk, add } = household;
  const address = join(disk, 'safe');
  assert.equal((await add({ address })).status, 200);
  await backUpAndRestore(household);
  assert.throws(() => execFileSync('grep', ['--recursive', 'seven candles\\|birthday', disk]));
  await assertResticRestores(household, { env: { RESTIC_REPOSITORY: address } });

  proven(await ask(owner, 'is my backup still good?'));
  const packs = join(address, 'data');
  const pack = join(packs, listFiles(packs)[0]);
  fs.chmodSync(pack, 0o600);
  corrupt(pack);
  const receipt = await ask(owner, 'is my backup still good?');
  assertVerdict(receipt, 'done-unverified');
  assert.match(receipt.speech, /damage/);

  const [{ id }] = (await household.wire.get('/api/off-site')).json.places;
  assert.deepEqual((await household.wire.send('DELETE', `/api/off-site/${id}`)).json.places, []);
  assert.deepEqual((await owner.call('get_backups')).backups, []);
});

test("a repository's index that is lost at home is fetched again, and Kept's own copy is looked for", async (t) => {
  const { home, server, owner, photos, disk, add, phrase } = await householdWithPhrase(t);
  const address = join(disk, 'safe');
  await add({ address });
  proven(await ask(owner, 'back up my photos to Attic'));
  await server.stop();
  const before = readTree(photos);
  fs.rmSync(join(home.data, 'catalogues'), { recursive: true });
  fs.rmSync(join(photos, 'Wedding'), { recursive: true });
  const again = await (await home.serve()).connect();
  proven(await agree(again, 'restore the Wedding folder'));
  assert.deepEqual(readTree(photos), before);

  const flags = ['--no-cache', '-r', address, 'snapshots', '--json', '--tag', 'kept-household'];
  const [{ id }] = JSON.parse(
    execFileSync('restic', flags, { env: { ...process.env, RESTIC_PASSWORD: phrase } }),
  );
  fs.rmSync(join(address, 'snapshots', id));
  assert.match((await ask(again, 'is my backup still good?')).speech, /Kept's own copy is missing/);
});
