// Anyone can check an exported receipt, with the commands that docs/receipts.md gives.
import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { corrupt, readText, sha256 } from '../support/files.mjs';
import { assertHas, PHOTOS } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { projectRoot, run } from '../support/process.mjs';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

function documentedCommands() {
  const page = readText(projectRoot, 'docs/receipts.md');
  return /^## Check an exported receipt\n.*?^```sh\n(.*?)^```/ms.exec(page)[1];
}

async function exportReceipt(home, { receipt_id }, name) {
  const { code, stderr } = await home.run(['receipts', 'export', receipt_id, name]);
  assert.equal(code, 0, stderr);
  return home.path(name);
}

async function exportBackup(t) {
  const home = Home.create(t);
  const photos = home.folder('Photos', { ...PHOTOS, 'a\nb': 'line break', 'c\\d': 'backslash' });
  fs.writeFileSync(Buffer.concat([Buffer.from(`${photos}/`), Buffer.from([0xff])]), 'not UTF-8');
  const copy = home.path('the copy');
  const receipt = await home.json(['backup', photos, copy]);
  return { home, receipt, copy, folder: await exportReceipt(home, receipt, 'export') };
}

const checkByHand = ({ folder, copy }) =>
  run(['sh', '-e', '-c', documentedCommands()], {
    cwd: folder,
    env: { ...process.env, COPY: copy },
  });

function edit(path, change) {
  const before = fs.readFileSync(path, 'latin1');
  assert.notEqual(change(before), before);
  fs.writeFileSync(path, change(before), 'latin1');
}

function manifest(folder, name) {
  const { subject } = JSON.parse(readText(folder, 'body.json'));
  return join(folder, 'manifests', subject.find((each) => each.name === name).digest.sha256);
}

const backdate = (text) => text.replace(/"20\d\d-/, '"1999-');

const TAMPERING = {
  'the body is edited': ({ folder }) => edit(join(folder, 'body.json'), backdate),
  'the body and the signed bytes are edited alike': ({ folder }) => {
    for (const name of ['body.json', 'pae']) edit(join(folder, name), backdate);
  },
  'the signature is damaged': ({ folder }) => corrupt(join(folder, 'signature')),
  'the key is another': ({ folder }) => {
    const { publicKey } = generateKeyPairSync('ed25519');
    fs.writeFileSync(join(folder, 'public.pem'), publicKey.export({ type: 'spki', format: 'pem' }));
  },
  'a copied file is changed': ({ copy }) => corrupt(join(copy, 'beach.jpg')),
  'a copied file is missing': ({ copy }) => fs.rmSync(join(copy, 'a\nb')),
  'a copied file and its line in the manifest are changed alike': ({ folder, copy }) => {
    fs.writeFileSync(join(copy, 'beach.jpg'), 'forged');
    const forge = (text) => text.replace(sha256(PHOTOS['beach.jpg']), sha256('forged'));
    edit(manifest(folder, 'files'), forge);
  },
  'the entries are edited': ({ folder }) => corrupt(manifest(folder, 'entries')),
  'the list of files is missing': ({ folder }) => fs.rmSync(manifest(folder, 'files')),
};

test('the documented commands accept an honest receipt', async (t) => {
  const { code, stdout, stderr } = await checkByHand(await exportBackup(t));
  assert.equal(code, 0, stdout + stderr);
});

for (const [name, tamper] of Object.entries(TAMPERING)) {
  test(`the documented commands fail when ${name}`, async (t) => {
    const exported = await exportBackup(t);
    tamper(exported);
    assert.notEqual((await checkByHand(exported)).code, 0);
  });
}

test('a receipt is an in-toto statement in a DSSE envelope, chained to the one before', async (t) => {
  const { home, receipt, folder } = await exportBackup(t);
  const body = readText(folder, 'body.json');
  const statement = JSON.parse(body);
  assertHas(statement, {
    _type: 'https://in-toto.io/Statement/v1',
    predicateType: 'urn:kept:receipt:1',
  });
  assertHas(statement.predicate, { seq: 1, prev: '0'.repeat(64), verdict: 'done-and-proven' });
  assert.equal(receipt.proof.digest, sha256(body));
  assert.equal(
    readText(folder, 'pae'),
    `DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${Buffer.byteLength(body)} ${body}`,
  );

  const { payloadType, payload, signatures } = JSON.parse(readText(folder, 'envelope.json'));
  assert.equal(payloadType, PAYLOAD_TYPE);
  assert.equal(String(Buffer.from(payload, 'base64')), body);
  assert.deepEqual(
    Buffer.from(signatures[0].sig, 'base64'),
    fs.readFileSync(join(folder, 'signature')),
  );

  const failure = await home.call('run_task', { task: 'walk the dog' }, { code: 1 });
  const next = JSON.parse(readText(await exportReceipt(home, failure, 'next'), 'body.json'));
  assertHas(next.predicate, { seq: 2, prev: sha256(body), verdict: 'failed' });
});
