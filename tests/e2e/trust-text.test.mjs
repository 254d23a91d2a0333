// One hostile name, given to everything that has a name, stays text wherever Kept writes it.
// The web app's own pages are covered in tests/browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Family, indexOf, LATE_TRAIN, TODAY } from '../support/family.mjs';
import { approve, perform, proven, step } from '../support/household.mjs';
import { veventsIn } from '../support/ical.mjs';
import { startRadicale } from '../support/peers/radicale.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { until } from '../support/until.mjs';
import { Wire } from '../support/wire.mjs';

const hostile = (name) => `${name} <script>a("b")</script>'\r\nX-Forged: 1\n\u001b[2J`;

const MARKUP = /<script>a/;
const FORGED_LINE = /^X-Forged/im;

test('a hostile name', async (t) => {
  const [smtp, radicale, family] = await Promise.all([
    startSmtp(t),
    startRadicale(t),
    Family.serve(t, { args: ['--public-url', 'https://kept.example'] }),
  ]);
  const { home, owner } = family;
  const calendar = await radicale.newCalendar();
  const address = 'jordan@family.example';
  const who = hostile('Priya');
  const [{ member_id }] = (await owner.call('get_access')).members;
  // The official client's checks of speech would take the closing tag for a path.
  const call = async (name, args) => {
    const result = await family.wire.tool(name, args);
    assert.ok(!result.isError, JSON.stringify(result));
    return result.structuredContent;
  };
  const client = { call, settled: owner.settled };
  await call('rename_member', { member_id, name: who });
  for (const peer of [smtp, calendar]) await family.connect(peer.connection());
  await family.setContacts([
    { name: hostile('Jordan'), via: 'email', address, backup: true, minutes_away: 5 },
  ]);

  await t.test('of a connection is refused', async () => {
    const connection = { ...smtp.connection(), name: hostile('Mail') };
    assert.equal((await family.wire.send('POST', '/api/connections', connection)).status, 400);
  });

  await t.test('of an event is one property in the calendar', async () => {
    const event = { title: hostile('Pick up Milo'), date: TODAY, start: '15:30', minutes: 15 };
    proven(await approve(client, await call('draft_event', event)));
    const [lines, ...others] = veventsIn((await calendar.get()).text);
    assert.deepEqual(others, []);
    assert.doesNotMatch(lines.join('\n'), FORGED_LINE);
    assert.match(lines.join('\n'), /^SUMMARY:Pick up Milo <script>.*X-Forged/m);
  });

  await t.test('of a member, contact or event is no mail header, and no markup', async () => {
    await family.post('connections/sync');
    await approve(client, await call('draft_week', { days: [{ who: ['Tom'], state: 'away' }] }));
    await call('prepare_recovery_context', { ...LATE_TRAIN, who, delay_minutes: 40 });
    const plan = await call('propose_recovery_plan');
    await approve(client, plan, indexOf(plan, 'message', { purpose: 'ask' }));
    const [mail] = smtp.mailTo(address);
    assert.deepEqual(mail.recipients, [address]);
    assert.ok(!mail.headers.includes('x-forged'), String(mail.headers));
    assert.match(mail.text, MARKUP);

    const page = await new Wire(family.server).get(/\/answer\/\S+/.exec(mail.text)[0]);
    assert.match(page.text, /(&lt;|&#60;)script/);
    assert.doesNotMatch(page.text, MARKUP);
  });

  await t.test('of a recording is no HTTP header', async () => {
    const name = hostile('Take');
    await call('start_session', { consent: true, name, fixture: 'porch-light' });
    const seed = await call('export_seed', { jam_id: (await call('session_summary')).jam_id });
    await client.settled(seed);
    const { pathname } = new URL(seed.download_url, family.server.url);
    const { status, headers } = await family.wire.get(pathname);
    assert.deepEqual([status, headers['x-forged']], [200, undefined]);
    assert.match(headers['content-disposition'], /^attachment; filename\*=UTF-8''[\w%.~-]+$/);
  });

  await t.test("in a stranger's request is not echoed as markup", async () => {
    const text = encodeURIComponent(hostile(''));
    for (const path of [`/oauth/authorize?client_id=${text}`, `/answer/${text}`, `/${text}`]) {
      const reply = await new Wire(family.server).get(path);
      assert.ok(reply.status >= 400 && !reply.headers['x-forged'], path);
      assert.doesNotMatch(reply.text, MARKUP);
    }
  });

  await t.test('of a token or a file is no line, and no escape, on a terminal', async () => {
    await home.token({ name: hostile('Speaker') });
    const folder = home.folder('Files', { [hostile('a').replace('/', '')]: 'bytes' });
    await call('grant_folder', { path: folder });
    proven(await perform(client, step('dir_snapshot', { path: folder })));
    for (const args of [
      ['token', 'list'],
      ['token', 'revoke', hostile('None')],
      ['backup', hostile('None'), 'copy'],
      ['backup', folder, 'copy'],
      ['say', "what's on today"],
    ]) {
      const { stdout, stderr } = await home.run(args);
      assert.doesNotMatch(stdout + stderr, FORGED_LINE, args[0]);
      assert.ok(!(stdout + stderr).includes('\u001b'), args[0]);
    }
  });

  for (const format of ['text', 'json']) {
    await t.test(`is one line of a ${format} log`, async () => {
      // The mail server refuses this address, so the notice to the adult's phone is logged.
      await family.setContacts([{ name: who, via: 'email', address: 'nobody@family.example' }]);
      await family.server.stop();
      family.args = ['--log-format', format];
      await family.start();
      const child = await Wire.to(family.server, { member: 'Milo', scopes: 'propose' });
      await child.tool('draft_event', { title: format, date: TODAY, start: '19:00', minutes: 5 });
      const { process: logging } = family.server;
      await until('the name to be logged', () => MARKUP.test(logging.stderr));
      assert.doesNotMatch(logging.stderr, FORGED_LINE);
      assert.ok(!logging.stderr.includes('\u001b'));
      if (format !== 'json') return;
      const entries = logging.stderr.split('\n').slice(0, -1);
      assert.ok(entries.some((line) => JSON.parse(line).message.includes(who)));
    });
  }
});
