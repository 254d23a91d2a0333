// Setting up outside services: the Test button, and secrets that go in but never come out.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

import { Family } from '../support/family.mjs';
import { assertHas } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { startDovecot } from '../support/peers/dovecot.mjs';
import { LOOPBACK } from '../support/peers/launch.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startRadicale } from '../support/peers/radicale.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { startProxy } from '../support/proxy.mjs';
import { start17Track } from '../support/stand-ins/17track.mjs';
import { startAeroApi } from '../support/stand-ins/aeroapi.mjs';
import { startHomeAssistant } from '../support/stand-ins/home-assistant.mjs';
import { startTomTom } from '../support/stand-ins/tomtom.mjs';
import { Wire } from '../support/wire.mjs';

const FLIGHT = { ident: 'BAW1', out: '2026-10-20T15:00:00Z', in: '2026-10-20T16:30:00Z' };

async function assertTrialFails(family, account, reason) {
  const { ok, message } = await family.post('connections/test', account);
  assert.equal(ok, false, message);
  assert.match(message, reason);
}

test('connections', async (t) => {
  const [family, radicale, smtp, inbox, ...standIns] = await Promise.all([
    Family.serve(t),
    startRadicale(t),
    startSmtp(t),
    startDovecot(t),
    startHomeAssistant(t),
    startTomTom(t, 30),
    startAeroApi(t, FLIGHT),
    start17Track(t, {}),
  ]);
  const calendar = await radicale.newCalendar();
  const accounts = [calendar, smtp, inbox, ...standIns].map((each) => each.connection());
  const listed = async () => (await family.wire.get('/api/connections')).json.connections;

  for (const account of accounts) {
    await t.test(`${account.kind} passes its test, but not with a wrong secret`, async () => {
      const trial = await family.post('connections/test', account);
      assert.equal(trial.ok, true, trial.message);
      await assertTrialFails(family, { ...account, secret: 'wrong' }, /refused/);
      assert.deepEqual(await listed(), []);
    });
  }

  for (const standIn of standIns) {
    await t.test(`${standIn.connection().kind} says why when its service fails`, async () => {
      const reasons = { down: /503/, portal: /not JSON/, hangUp: /did not answer/ };
      for (const [fault, reason] of Object.entries(reasons)) {
        standIn.fault = fault;
        await assertTrialFails(family, standIn.connection(), reason);
      }
      standIn.fault = undefined;
    });
  }

  await t.test('a service that never answers is given up on', async () => {
    const waitOut = async (standIn) => {
      standIn.fault = 'silent';
      await assertTrialFails(family, standIn.connection(), /did not answer: Timeout/);
      standIn.fault = undefined;
    };
    await Promise.all(standIns.map(waitOut));
  });

  await t.test("calendars are discovered from the server's address alone", async () => {
    const { calendars } = await family.post('connections/test', {
      ...accounts[0],
      calendar: undefined,
    });
    assert.equal(calendars.length, 1);
    assertHas(calendars[0], { url: calendar.url, writable: true });
  });

  await t.test('a server that is down is named', async (t) => {
    const proxy = Object.assign(await startProxy(t, smtp), { isDown: true });
    await assertTrialFails(family, smtp.connection(proxy), /Outgoing mail did not answer/);
  });

  await t.test('ntfy passes its test, and carries a test message', needsNtfy, async (t) => {
    const ntfy = await startNtfy(t);
    assert.equal((await family.post('connections/test', ntfy.connection())).ok, true);
    const { id } = await family.connect(ntfy.connection());
    await family.setContacts([{ name: 'Tom', via: 'ntfy', address: 'toms-phone' }]);
    assert.equal((await family.post('contacts/test', { name: 'Tom' })).ok, true);
    assert.equal((await ntfy.messagesOn('toms-phone')).length, 1);
    await family.post('connections/remove', { id });
  });

  await t.test('an account that makes no sense is refused', async () => {
    for (const change of [
      { kind: 'carrier_pigeon' },
      { kind: 'simulated' },
      { url: `ftp://${LOOPBACK}:${smtp.port}` },
      { from: 'nobody' },
      { user: 'kept\r\nQUIT' },
    ]) {
      const reply = await family.wire.send('POST', '/api/connections', {
        ...smtp.connection(),
        ...change,
      });
      assert.equal(reply.status, 400, JSON.stringify(change));
    }
    assert.deepEqual(await listed(), []);
  });

  await t.test('only an admin of the real household manages them', async () => {
    const save = async (wire) =>
      (await wire.send('POST', '/api/connections', smtp.connection())).status;
    const assistant = await Wire.to(family.server, { scopes: 'read,report,propose,approve' });
    assert.equal(await save(new Wire(family.server)), 401);
    assert.equal(await save(assistant), 403);
    assert.equal((await assistant.get('/api/connections')).status, 403);
    assert.notEqual(await save(await Wire.to(family.server, { demo: true })), 200);
  });

  await t.test('a saved secret outlasts an edit and a restart, and is never shown', async () => {
    for (const account of accounts) await family.connect(account);
    const { id, has_secret } = await family.connection('Outgoing mail');
    assert.equal(has_secret, true);
    await family.connect({ ...smtp.connection(), id, name: 'Post', secret: undefined });
    const { stderr } = await family.server.stop();
    await family.start();
    await family.setContacts([{ name: 'Tom', via: 'email', address: 'tom@family.example' }]);
    assert.equal((await family.post('contacts/test', { name: 'Tom' })).ok, true);
    assert.equal(smtp.mailTo('tom@family.example').length, 1);

    const shown = [stderr, await listed()];
    for (const tool of [
      'get_modules',
      'get_user_constraints',
      'get_calendar_events',
      'get_call_log',
    ]) {
      shown.push(await family.call(tool));
    }
    for (const { secret } of accounts) assert.ok(!JSON.stringify(shown).includes(secret), secret);
  });

  await t.test('each can be removed', async () => {
    for (const { id } of await listed()) await family.post('connections/remove', { id });
    assert.deepEqual(await listed(), []);
    assert.equal((await family.post('contacts/test', { name: 'Tom' })).ok, false);
  });
});

test('mail goes over STARTTLS, and only to a certificate that is trusted', async (t) => {
  const home = Home.create(t);
  const tls = [home.path('certificate.pem'), home.path('key.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  const names = ['-addext', `subjectAltName=IP:${LOOPBACK}`, '-out', tls[0], '-keyout', tls[1]];
  execFileSync('openssl', [...request.split(' '), ...names], { stdio: 'ignore' });
  const [smtp, family] = await Promise.all([
    startSmtp(t, { tls }),
    Family.serve(t, { home, date: null }),
  ]);
  await assertTrialFails(family, smtp.connection(), /certificate/);

  await family.server.stop();
  home.env.SSL_CERT_FILE = tls[0];
  await family.start();
  await family.connect(smtp.connection());
  await family.setContacts([{ name: 'Tom', via: 'email', address: 'tom@family.example' }]);
  await family.post('contacts/test', { name: 'Tom' });
  assert.equal(smtp.mailTo('tom@family.example')[0].encrypted, true);
});
