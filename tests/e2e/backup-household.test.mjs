// Kept's backup of itself: a new computer, and a damaged database.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { agree, attentionOf } from '../support/backups.mjs';
import { corrupt, holdsText, listFiles, readTree } from '../support/files.mjs';
import {
  ask,
  assertHas,
  assertVerdict,
  PHOTOS,
  proven,
  serveHousehold,
} from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { confirmPhrase } from '../support/off-site.mjs';
import { until } from '../support/until.mjs';
import { Wire } from '../support/wire.mjs';

const MODEL_KEY = 'sk-the-family-secret';
const sql = (home, text) =>
  String(execFileSync('sqlite3', [join(home.data, 'kept.db'), text])).trim();

/** A household with a secret, a schedule and a backup, whose computer then dies. */
async function lostHousehold(t) {
  const { home, server, owner, photos, disk } = await serveHousehold(t);
  const token = await home.token({ name: 'Tablet' });
  const wire = Wire.bearing(server, token);
  await owner.call('add_member', { name: 'Priya', role: 'adult' });
  await wire.send('POST', '/api/model', {
    url: 'http://127.0.0.1:9/v1',
    model: 'small',
    key: MODEL_KEY,
  });
  const phrase = await confirmPhrase(wire);
  proven(await agree(owner, 'back up my photos every night'));
  const receipt = await ask(owner, 'back up my photos');
  await server.stop();
  fs.rmSync(photos, { recursive: true });
  return { home, photos, disk, token, phrase, receipt };
}

test('on a new computer, the first page brings the whole household back', async (t) => {
  const { photos, disk, token, phrase, receipt } = await lostHousehold(t);
  for (const secret of [MODEL_KEY, phrase, 'PRIVATE KEY', token]) {
    assert.throws(
      () => execFileSync('grep', ['--recursive', '--fixed-strings', secret, disk]),
      secret,
    );
  }
  const home = Home.create(t);
  fs.renameSync(disk, home.path('Mounted elsewhere'));
  const server = await home.serve({ allow: [home.path('Mounted elsewhere')] });
  const browser = await Wire.signedIn(server);
  const { found } = (await browser.get('/api/recover')).json;
  const copy = found.find(({ path }) => path.startsWith(home.root));
  assertHas(copy, { adults: ['Owner', 'Priya'], is_sealed: true });

  const recover = (words) =>
    browser.send('POST', '/api/recover', { address: copy.path, phrase: words });
  assert.equal((await recover(phrase.split(' ').reverse().join(' '))).json.code, 'wrong_phrase');
  const numbered = phrase
    .toUpperCase()
    .split(' ')
    .map((word, at) => `${at + 1}. ${word}`)
    .join('\n');
  const { sign_in, to_enter_again } = (await recover(numbered)).json;
  assert.deepEqual(to_enter_again, []);

  const tablet = Wire.bearing(server, token);
  await until(
    'the old token to work',
    async () => (await tablet.pingStatus().catch(() => 0)) === 200,
    { everyMs: 50 },
  );
  const signedIn = await Wire.signedIn(server, `${server.url}/#signin=${sign_in}`);
  assert.equal((await signedIn.get('/api/model')).json.has_key, true);
  assert.equal((await signedIn.send('POST', '/api/recover', { address: copy.path })).status, 409);
  const owner = await server.connect({ token });
  assert.equal((await owner.call('get_today')).schedules.length, 1);
  proven(await agree(owner, 'restore everything'));
  assert.deepEqual(readTree(photos), PHOTOS);
  const checked = await owner.settled(
    await owner.call('check_receipt', { receipt_id: receipt.receipt_id }),
  );
  proven(checked);
  assert.equal(checked.proof.key_id, receipt.proof.key_id);
  assertHas(proven(await ask(owner, 'back up my photos')), {
    copied: 0,
    dest_dir: home.path('Mounted elsewhere/Photos'),
  });
  assert.equal((await owner.call('verify_receipts')).ok, true);
});

test('without the phrase, all but the secrets come back, and old receipts still verify', async (t) => {
  const { disk, receipt, phrase } = await lostHousehold(t);
  const home = Home.create(t);
  assert.deepEqual((await home.json(['recover', disk])).to_enter_again, [
    "the model's key",
    'the recovery phrase',
  ]);
  const old = await home.call('get_receipt', { receipt_id: receipt.receipt_id });
  assert.equal(proven(old) && old.proof.key_id, receipt.proof.key_id);
  const newer = await home.call('check_receipt');
  assert.notEqual(proven(newer) && newer.proof.key_id, receipt.proof.key_id);
  assert.equal((await home.json(['receipts', 'verify', '--head', join(disk, 'Photos')])).ok, true);
  assert.match(
    (await home.json(['recover', disk], { code: 2 })).error,
    /already holds a household/,
  );

  const wire = Wire.bearing(await home.serve(), await home.token({ name: 'Laptop' }));
  assert.deepEqual((await wire.get('/api/phrase')).json, { confirmed: false, is_awaited: true });
  const enter = async (words) =>
    (await wire.send('POST', '/api/phrase/confirm', { phrase: words })).json;
  assert.equal((await enter(phrase.split(' ').reverse().join(' '))).code, 'wrong_phrase');
  assert.deepEqual(await enter(phrase), { confirmed: true, is_awaited: false });
});

test('nothing that the Connections page hides can be read on a backup disk', async (t) => {
  const { server, owner, disk } = await serveHousehold(t);
  const wire = await Wire.to(server);
  const schemes = { smtp: 'smtp', imap: 'imap' };
  for (const { kind } of (await wire.get('/api/connections')).json.connectors) {
    const url = `${schemes[kind] ?? 'http'}://127.0.0.1:9/address-of-${kind}`;
    const account = {
      kind,
      url,
      calendar: 'chosen',
      from: 'kept@home.example',
      secret: `secret-of-${kind}`,
    };
    await wire.send('POST', '/api/connections', account);
  }
  const { connections } = (await wire.get('/api/connections')).json;
  const hidden = connections.filter(({ url }) => !url).map(({ kind }) => `address-of-${kind}`);
  assert.ok(connections.length >= 9 && hidden.length > 0);
  proven(await ask(owner, 'back up my photos'));
  const isOnDisk = (text) => holdsText(disk, text);
  assert.ok(isOnDisk('address-of-caldav'));
  assert.deepEqual([...hidden, 'secret-of-'].filter(isOnDisk), []);
  const { to_enter_again } = await Home.create(t).json(['recover', disk]);
  assert.ok(to_enter_again.includes('the address of Calendar feed'));
});

test("damage to Kept's own copy is noticed, and the next backup mends it", async (t) => {
  const { owner, copy } = await serveHousehold(t);
  proven(await ask(owner, 'back up my photos'));
  const own = join(copy, '.kept/household');
  corrupt(
    join(
      own,
      listFiles(own).find((path) => path.endsWith('.db')),
    ),
  );
  assertVerdict(await ask(owner, 'is my backup still good?'), 'done-unverified');
  assert.match(await attentionOf(owner), /Kept's own copy/);
  assert.match((await Home.create(t).json(['recover', copy], { code: 1 })).error, /damaged/);
  proven(await ask(owner, 'back up my photos'));
  proven(await ask(owner, 'is my backup still good?'));
});

/** Overwrites the first page of a table. */
function spoil(home, table) {
  const [page, size] = sql(
    home,
    `SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = '${table}'`,
  ).split('|');
  const file = fs.openSync(join(home.data, 'kept.db'), 'r+');
  fs.writeSync(file, Buffer.alloc(Number(size), 0xee), 0, Number(size), (page - 1) * size);
  fs.closeSync(file);
}

for (const [name, damage] of Object.entries({
  'cut to no bytes': (home) => fs.truncateSync(join(home.data, 'kept.db')),
  'cut in half': (home) => fs.truncateSync(join(home.data, 'kept.db'), 65_536),
  deleted: (home) => fs.rmSync(join(home.data, 'kept.db')),
  'with a bad page': (home) => spoil(home, 'receipt_log'),
})) {
  test(`a database ${name} is refused, and last night's copy is offered`, async (t) => {
    const home = Home.create(t);
    const { receipt_id } = await home.json(['backup', home.folder('Photos', PHOTOS), 'copy']);
    assert.match((await home.json(['recover'], { code: 2 })).error, /not damaged/);
    damage(home);
    for (const command of [
      ['receipts', 'verify'],
      ['serve', '--port', '0'],
    ]) {
      assert.match(
        (await home.json(command, { code: 1 })).error,
        /damaged.*last night's copy.*kept recover/,
      );
    }
    await home.json(['recover']);
    proven(await home.call('get_receipt', { receipt_id }));
    assert.ok(fs.readdirSync(home.data).some((each) => each.startsWith('set-aside')));
  });
}

test('a bad page in the call log, a lost demo key and deleted evidence stop nothing', async (t) => {
  const home = Home.create(t);
  const receipt = await home.json(['backup', home.folder('Photos', PHOTOS), 'copy']);
  await home.json(['call', 'run_task', '{"task":"walk the dog"}', '--demo'], { code: 1 });
  spoil(home, 'call_log');
  fs.rmSync(join(home.data, 'keys/demo.pem'));
  assert.equal((await home.json(['receipts', 'verify'])).ok, true);

  fs.rmSync(join(home.data, 'manifests/home', proven(receipt).manifests.entries.sha256));
  assert.match((await home.run(['export', 'moving'])).stdout, /1 evidence file/);
  const other = Home.create(t);
  assert.equal((await other.json(['import', home.path('moving')])).evidence_gone, 1);
  assert.equal((await other.call('list_receipts')).receipts.length, 1);
});

test("a new Kept that backs up to the old disk leaves the old household's copy alone", async (t) => {
  const { disk, phrase } = await lostHousehold(t);
  const fresh = Home.create(t);
  await fresh.json(['restore', join(disk, 'Photos'), 'Photos']);
  await fresh.call('grant_folder', { path: fresh.path('Photos') });
  await fresh.call('grant_folder', { path: disk, role: 'backup' });
  proven(await fresh.call('run_task', { task: 'back up my photos' }));

  const home = Home.create(t);
  const [, named] = /(\S+) \(Owner and Priya/.exec(
    (await home.json(['recover', disk], { code: 2 })).error,
  );
  assert.deepEqual(
    (await home.json(['recover', named], { env: { KEPT_PHRASE: phrase } })).to_enter_again,
    [],
  );
  proven(await home.call('check_receipt'));
});

test('the sealed secrets outlast a recovery without the phrase, and their damage is noticed', async (t) => {
  const { home: old, disk, phrase } = await lostHousehold(t);
  const copies = join(disk, 'Photos/.kept/household');
  const sealed = join(copies, fs.readdirSync(copies)[0]);
  const home = Home.create(t);
  await home.json(['recover', disk]);
  await home.json(['restore', join(disk, 'Photos'), old.path('Photos')]);
  proven(await home.call('run_task', { task: 'back up my photos' }));
  const recover = (code) =>
    Home.create(t).json(['recover', sealed], { env: { KEPT_PHRASE: phrase }, code });
  assert.deepEqual((await recover(0)).to_enter_again, []);

  const mark = join(sealed, 'household.json');
  fs.writeFileSync(
    mark,
    fs.readFileSync(mark, 'utf8').replace(/("sealed":".{80}).{8}/, '$1AAAAAAAA'),
  );
  assert.match((await recover(1)).error, /damaged/);
  assert.match((await old.run(['say', 'is my backup still good?'])).stdout, /Kept's own copy/);
});
