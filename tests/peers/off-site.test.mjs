// Off-site backups against real servers: OpenSSH, SeaweedFS's S3 and rclone. Started by scripts/peers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { agree, attentionOf } from '../support/backups.mjs';
import { listFiles, MIB, readTree, writeTree } from '../support/files.mjs';
import { approve, ask, assertHas, assertVerdict, proven } from '../support/household.mjs';
import {
  assertResticRestores,
  backUpAndRestore,
  householdWithPhrase,
  recoverElsewhere,
} from '../support/off-site.mjs';
import { freePort, launch, LOOPBACK } from '../support/peers/launch.mjs';
import { until } from '../support/until.mjs';

const TO_ATTIC = 'back up my photos to Attic';
const KEY = { user: 'family', secret: 'a-secret-of-the-bucket' };

/** A line to `port`. Once `line.bytesLeft` have gone by, either way, it drops every connection. */
async function lineTo(t, port) {
  const line = { bytesLeft: Infinity };
  const server = createServer((client) => {
    const far = connect(port, LOOPBACK);
    for (const [from, to] of [
      [client, far],
      [far, client],
    ]) {
      from
        .on('error', () => {})
        .on('close', () => to.destroy())
        .pipe(to);
      from.on('data', ({ length }) => (line.bytesLeft -= length) < 0 && from.destroy());
    }
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  t.after(() => server.close());
  return Object.assign(line, { port: server.address().port });
}

async function finished(owner, task) {
  let receipt = await owner.call('run_task', { task });
  while (receipt.verdict === 'running') {
    receipt = await owner.call('get_receipt', { receipt_id: receipt.receipt_id, wait_ms: 25_000 });
  }
  return receipt;
}

/** `meetCut` starts a backup on a line that will be cut, and gives its receipt. */
async function survivesACutLine({ owner, photos }, line, meetCut) {
  // First on the way there, and then on the way back.
  for (const bytes of [2 * MIB, 9 * MIB]) {
    writeTree(photos, { 'film.mov': randomBytes(6 * MIB) });
    line.bytesLeft = bytes;
    const cut = await meetCut();
    assertVerdict(cut, 'failed');
    assert.ok(!JSON.stringify(cut).includes(KEY.secret));
  }
  line.bytesLeft = Infinity;
  assertHas(proven(await ask(owner, TO_ATTIC)), { bytes_copied: 6 * MIB });
  proven(await ask(owner, 'is my backup still good?'));
}

test('SFTP, on OpenSSH', async (t) => {
  const household = await householdWithPhrase(t);
  const { home, wire, add } = household;
  const allowed = home.path('authorized_keys');
  fs.writeFileSync(allowed, '');
  const { folder, port } = await launch(t, ({ folder, port }) => {
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', join(folder, 'host')]);
    const settings = [
      `ListenAddress ${LOOPBACK}:${port}`,
      `AuthorizedKeysFile ${allowed}`,
      'StrictModes no',
      'PidFile none',
      'Subsystem sftp internal-sftp',
    ];
    return [
      '/usr/sbin/sshd',
      '-D',
      '-e',
      '-f',
      '/dev/null',
      '-h',
      join(folder, 'host'),
      ...settings.flatMap((each) => ['-o', each]),
    ];
  });
  const line = await lineTo(t, port);
  const address = `sftp://${userInfo().username}@${LOOPBACK}:${line.port}${folder}/our photos`;
  assert.match((await add({ address })).json.message, /refused Kept's key or password/);
  fs.writeFileSync(allowed, (await wire.get('/api/off-site/key')).json.public_key);
  assert.equal((await add({ address })).status, 200);

  await backUpAndRestore(household);
  await survivesACutLine(household, line, async () => {
    const cut = await finished(household.owner, TO_ATTIC);
    assert.match(cut.speech, /connection was cut/);
    return cut;
  });
  const ssh = `ssh -i ${home.data}/keys/sftp_ed25519 -o UserKnownHostsFile=${home.data}/keys/sftp_known_hosts -p ${line.port} ${LOOPBACK} -s sftp`;
  await assertResticRestores(household, {
    env: { RESTIC_REPOSITORY: `sftp:nas:${folder}/our photos` },
    flags: ['-o', `sftp.command=${ssh}`],
  });
});

test("SFTP with a password, on rclone's server", async (t) => {
  const household = await householdWithPhrase(t);
  const { folder, port } = await launch(t, ({ folder, port }) => [
    ...['rclone', 'serve', 'sftp', folder, '--addr', `${LOOPBACK}:${port}`],
    ...['--user', KEY.user, '--pass', KEY.secret],
  ]);
  // restic cannot make a repository on this server, which gives ssh no exit status.
  execFileSync('restic', ['init', '--no-cache', '-r', join(folder, 'family')], {
    env: { PATH: process.env.PATH, RESTIC_PASSWORD: household.phrase },
  });
  const address = `sftp://${KEY.user}@${LOOPBACK}:${port}/family`;
  assert.match((await household.add({ address, secret: 'another' })).json.message, /refused/);
  const added = await household.add({ address, secret: KEY.secret });
  assert.equal(added.status, 200, added.text);
  await backUpAndRestore(household);
});

test('S3, on SeaweedFS', async (t) => {
  const ports = {};
  for (const part of ['master', 'volume', 'filer'])
    ports[part] = [await freePort(), await freePort()];
  const grpc = await freePort();
  const { port } = await launch(t, ({ folder, port }) => {
    const credentials = [{ accessKey: KEY.user, secretKey: KEY.secret }];
    const identities = [
      { name: 'family', credentials, actions: ['Admin', 'Read', 'Write', 'List'] },
    ];
    fs.writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
    return [
      ...[
        process.env.KEPT_WEED,
        'server',
        `-dir=${folder}`,
        `-ip=${LOOPBACK}`,
        `-ip.bind=${LOOPBACK}`,
      ],
      ...Object.entries(ports).flatMap(([part, [web, rpc]]) => [
        `-${part}.port=${web}`,
        `-${part}.port.grpc=${rpc}`,
      ]),
      ...[
        '-master.volumeSizeLimitMB=64',
        '-volume.max=50',
        '-s3',
        `-s3.port=${port}`,
        `-s3.port.grpc=${grpc}`,
        '-s3.config=s3.json',
      ],
    ];
  });
  const line = await lineTo(t, port);
  const household = await householdWithPhrase(t);
  const { wire, photos, add } = household;
  const address = `s3:http://${LOOPBACK}:${line.port}/family`;
  assert.match((await add({ address, ...KEY, secret: 'another' })).json.message, /refused/);
  await until(
    'the server to be ready',
    async () => (await add({ address, ...KEY })).status === 200,
    { everyMs: 500 },
  );
  assert.ok(!(await wire.get('/api/off-site')).text.includes(KEY.secret));

  await backUpAndRestore(household);
  // restic tries S3 again for many minutes, so a short cut costs nothing and a long one is stopped.
  const untilCut = async () => {
    const { receipt_id } = await household.owner.call('run_task', { task: TO_ATTIC });
    await until('the line to be cut', () => line.bytesLeft < 0, { everyMs: 100 });
    return { receipt_id };
  };
  writeTree(photos, { 'clip.mov': randomBytes(3 * MIB) });
  line.bytesLeft = MIB;
  const patient = await untilCut();
  line.bytesLeft = Infinity;
  proven(await household.owner.settled(patient));
  await survivesACutLine(household, line, async () =>
    household.owner.settled(await household.owner.call('stop_work', await untilCut())),
  );
  const env = {
    RESTIC_REPOSITORY: address,
    AWS_ACCESS_KEY_ID: KEY.user,
    AWS_SECRET_ACCESS_KEY: KEY.secret,
  };
  await assertResticRestores(household, { env });

  const stranger = await householdWithPhrase(t);
  assert.equal((await stranger.add({ address, ...KEY })).json.code, 'wrong_phrase');

  const all = readTree(photos);
  fs.rmSync(photos, { recursive: true });
  const home = await recoverElsewhere(t, household, [address, '--key-id', KEY.user], {
    KEPT_SECRET: KEY.secret,
  });
  const owner = await (await home.serve()).connect();
  proven(await agree(owner, 'restore everything'));
  assert.deepEqual(readTree(photos), all);
  proven(await ask(owner, TO_ATTIC));
});

test("one of rclone's services, with the guard", async (t) => {
  const household = await householdWithPhrase(t);
  const { home, owner, photos, add } = household;
  writeTree(home.root, {
    '.config/rclone/rclone.conf': `[drive]\ntype = alias\nremote = ${home.folder('Drive')}\n`,
  });
  assert.equal((await add({ address: 'rclone:drive:kept' })).status, 200);
  await backUpAndRestore(household);

  proven(await ask(owner, TO_ATTIC));
  const good = readTree(photos);
  for (const path of listFiles(photos)) fs.writeFileSync(join(photos, path), randomBytes(20));
  writeTree(photos, { 'new.jpg': 'fresh and new' });
  assertVerdict(await ask(owner, TO_ATTIC), 'done-unverified');
  assert.match(await attentionOf(owner), /all at once/);
  fs.rmSync(photos, { recursive: true });
  proven(await approve(owner, await owner.call('run_task', { task: 'restore my photos' })));
  assert.deepEqual(readTree(photos), { ...good, 'new.jpg': 'fresh and new' });
  fs.rmSync(join(photos, 'new.jpg'));
  await assertResticRestores(household, { env: { RESTIC_REPOSITORY: 'rclone:drive:kept' } });
});
