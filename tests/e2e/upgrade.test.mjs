// The folder of a household that lived with 0.1.0: all of it is still there, and still works.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import {
  holdingsOf,
  openDoors,
  ROOT,
  SERVE_ARGS,
  STORED,
  unpackedHome,
} from '../fixtures/lived-in.mjs';
import { report, taskIn } from '../support/departure.mjs';
import { Device } from '../support/device.mjs';
import { listFiles, readText, readTree, writeTree } from '../support/files.mjs';
import {
  approve,
  assertHas,
  currentAction,
  DOWNLOADS,
  perform,
  PHOTOS,
  propose,
  proven,
  step,
  yesTo,
} from '../support/household.mjs';
import { dice } from '../support/jams/dice.mjs';
import { OAuthClient } from '../support/oauth.mjs';
import { startDovecot } from '../support/peers/dovecot.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startRadicale } from '../support/peers/radicale.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { replyTo } from '../support/pickup.mjs';
import { until } from '../support/until.mjs';
import { Wire } from '../support/wire.mjs';

const stored = JSON.parse(readText(`${STORED}.json`));

const KILL_SEED = 11;
const KILL_ROUNDS = 20;

/** The one list that may gain entries, as helpers may come to be listed in it. */
const MAY_GROW = '.home.access.members';

/** What the scorer works out afresh from the stored playing. The ideas and their times must hold. */
const SCORED = /\.near_misses\..*\.(score|novelty|repetition|commitment)$/;

/** Words of the notices that were stored. A crash may add one of its own. */
const NOTICES = [/Scans/, /Gran.*Nora/, /Gran.*Milo/, /Leave at/];

/** Where `actual` lacks or contradicts something in `expected`. It may have more fields. */
function differences(actual, expected, path = '') {
  const differs = [`${path} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`];
  if (SCORED.test(path)) return Math.abs(actual - expected) < 0.1 ? [] : differs;
  if (typeof expected !== 'object' || expected === null) return actual === expected ? [] : differs;
  if (typeof actual !== 'object' || actual === null) return differs;
  if (path === MAY_GROW) {
    const count = (list, item) =>
      list.filter((each) => differences(each, item).length === 0).length;
    return expected.every((item) => count(actual, item) === count(expected, item)) ? [] : differs;
  }
  if (Array.isArray(expected) && actual.length !== expected.length) return differs;
  // MIDI now stays until someone deletes it.
  const wanted = expected.kind === 'midi' ? { ...expected, expires_at: undefined } : expected;
  return Object.keys(wanted).flatMap((key) =>
    differences(actual[key], wanted[key], `${path}.${key}`),
  );
}

/** Radicale's ETags cover a time zone that it writes according to which Python packages it finds. */
async function adoptEtags(home, calendar) {
  const sql = (text) =>
    execFileSync('sqlite3', [`${home.data}/kept.db`, text])
      .toString()
      .trim();
  for (const name of Object.keys(stored.calendar)) {
    const then = sql(`SELECT etag FROM events WHERE href LIKE '%/${name}.ics' LIMIT 1`);
    if (!then) continue;
    const [from, to] = [then, (await calendar.get(name)).etag].map((tag) => tag.slice(1, -1));
    sql(`UPDATE events SET etag = replace(etag, '${from}', '${to}');
         UPDATE actions SET draft = replace(draft, '${from}', '${to}')`);
  }
}

/** What 0.1.0 showed, as it is meant to read now, while the mail server is down. */
function expectedHoldings() {
  const holdings = structuredClone(stored.holdings);
  const { events, delay, receipts, chain, travel } = holdings.home;
  // A run lists its children first, and then whoever is on it.
  for (const [dropOff, schoolRun] of [events.events, delay.events]) {
    dropOff.people = ['Nora', 'Gran'];
    schoolRun.people = ['Milo', 'Priya'];
  }
  // Gran has Tom's run, so his trip to it is no longer watched.
  delete travel.readings;
  // The receipt of the question to Jordan gains an entry, which says that no reply can be read.
  const { recorded_at } = receipts.receipts[0];
  Object.assign(receipts.receipts[1], { entry: 'check', recorded_at, proof: {} });
  chain.entries++;
  return holdings;
}

async function assertWhole(server) {
  const owner = await server.connect({ token: stored.tokens.Priya });
  const { receipt_id } = stored.holdings.home.receipts.receipts[1];
  await eventually('Kept to find the mail server down', async () => {
    return (await owner.call('get_receipt', { receipt_id })).steps[0].evidence.cannot_hear;
  });
  assert.deepEqual(differences(await holdingsOf(server, stored), expectedHoldings()), []);
  const { notices } = await owner.call('prepare_recovery_context');
  for (const words of NOTICES) {
    assert.equal(notices.filter(({ text }) => words.test(text)).length, 1, String(words));
  }
}

const eventually = (what, probe) => until(what, probe, { everyMs: 25 });

async function planOf(client, plan_id) {
  return (await client.call('list_plans', { plan_id })).plans[0];
}

test('the lived-in folder of 0.1.0', async (t) => {
  const doors = await openDoors(t);

  /** Serves a fresh copy. Only the services in `peers` are up. */
  async function open(t, peers = {}, calendar = undefined) {
    for (const [name, door] of Object.entries(doors)) door.peer = peers[name];
    const home = unpackedHome(t, stored.time);
    if (calendar) await adoptEtags(home, calendar);
    const server = await home.serve({ args: SERVE_ARGS });
    const owner = await server.connect({ token: stored.tokens.Priya });
    return {
      home,
      server,
      owner,
      plan: (name) => planOf(owner, stored.plans[name]),
      untilStatus: (status, plan, index) =>
        eventually(
          `an action to be ${status}`,
          async () => (await currentAction(owner, plan, index)).status === status,
        ),
    };
  }

  async function openWithPeers(t, more = {}) {
    const [caldav, smtp, imap] = await Promise.all([
      startRadicale(t),
      startSmtp(t),
      startDovecot(t),
    ]);
    const calendar = await caldav.newCalendar(stored.calendar);
    const opened = await open(t, { caldav, smtp, imap, ...more }, calendar);
    return { ...opened, calendar, smtp, inbox: imap };
  }

  await t.test(
    'holds all that it held, with every service down, and after a restart',
    async (t) => {
      const { home, server, owner } = await open(t);
      const { calls } = await owner.call('get_call_log');
      assert.ok(
        calls.some(({ tool }) => tool === 'control_jam'),
        'the old calls are in the log',
      );
      await assertWhole(server);
      await server.stop();
      await assertWhole(await home.serve({ args: SERVE_ARGS }));
    },
  );

  await t.test('has receipts that verify, and a chain that goes on', async (t) => {
    const home = unpackedHome(t, stored.time);
    const entries = stored.holdings.home.chain.entries + stored.holdings.demo.chain.entries;
    assertHas(await home.json(['receipts', 'verify']), { ok: true, entries });
    await home.call('run_task', { task: 'check the disk', wait_ms: 25_000 });
    assertHas(await home.json(['receipts', 'verify']), { ok: true, entries: entries + 1 });
  });

  await t.test('lets in whom it let in', async (t) => {
    const { server, plan } = await open(t);
    const you = async (wire) => (await wire.tool('get_household')).structuredContent.you;
    const roles = { Priya: 'adult', Tom: 'adult', Nora: 'child', Milo: 'child', Kitchen: 'screen' };

    await t.test('by token, with the same scopes', async () => {
      for (const name of ['Priya', 'Tom', 'Nora', 'Kitchen']) {
        const wire = Wire.bearing(server, stored.tokens[name]);
        assertHas(await you(wire), { name, role: roles[name] });
        const { tools } = await server.connect({ token: stored.tokens[name] });
        assert.equal(tools.has('get_access'), name === 'Priya', name);
        assert.equal(tools.has('run_task'), name !== 'Kitchen', name);
      }
      assert.equal(await Wire.bearing(server, stored.tokens.revoked).pingStatus(), 401);
    });

    await t.test('by a browser that was signed in, or a link that was not used yet', async () => {
      for (const [name, cookie] of Object.entries(stored.cookies)) {
        assertHas(await you(new Wire(server, { cookie, origin: server.url })), {
          name,
          role: roles[name],
        });
      }
      assertHas(await you(await Wire.signedIn(server, stored.unusedLink)), { name: 'Milo' });
    });

    await t.test('by an OAuth link, which refreshes', async () => {
      const assistant = new OAuthClient(new Wire(server), stored.oauth);
      assert.equal(await assistant.bearing(stored.oauth.access_token).pingStatus(), 200);
      const { status, json, text } = await assistant.refresh(stored.oauth.refresh_token);
      assert.equal(status, 200, text);
      assertHas(await you(assistant.bearing(json.access_token)), { name: 'Priya' });
    });

    await t.test('and asks for the same PIN', async () => {
      const speaker = await server.connect({ token: stored.tokens.Tom });
      const yes = yesTo(await plan('routine'));
      await speaker.refusal('execute_approved_action', { ...yes, pin: '0000' });
      proven(
        await speaker.settled(
          await speaker.call('execute_approved_action', { ...yes, pin: '4071' }),
        ),
      );
    });
  });

  await t.test('carries on with the morning', async (t) => {
    const { home, owner, plan } = await open(t);
    proven(await approve(owner, await plan('departure')));
    await report(owner, { done: ['tea'] });
    const today = await owner.call('read_departure');
    assert.equal(today.deadline, '08:05');
    assertHas(taskIn(today, 'wash'), { minutes: 5, label: 'Quick wash' });
    for (const id of ['lunches', 'tea']) assertHas(taskIn(today, id), { done: true });

    proven(await approve(owner, await plan('routine')));
    const { days_off } = await owner.call('get_routines');
    assert.deepEqual(
      days_off.map(({ from }) => from),
      ['2026-10-26', '2026-11-06'],
    );

    home.goTo('2026-10-21 07:00');
    const tomorrow = await owner.call('read_departure');
    assertHas(tomorrow, { date: '2026-10-21', deadline: '08:00' });
    assertHas(taskIn(tomorrow, 'tea'), { uses: ['Grandpa', 'kettle'] });
  });

  await t.test('carries on with the delays', async (t) => {
    const { owner, plan, untilStatus, calendar, smtp, inbox } = await openWithPeers(t);

    await t.test("Jordan's yes, by mail, covers the open pickup", async () => {
      replyTo(inbox, stored.mails.Jordan, 'Yes');
      await untilStatus('verified', await plan('asked'));
      const { covers } = await owner.call('prepare_recovery_context');
      assert.deepEqual(
        covers.map(({ status }) => status),
        ['covered', 'covered'],
      );
      assert.deepEqual(smtp.mailTo('jordan@family.example'), [], 'nobody is asked twice');
    });

    await t.test(
      'the waiting plan moves its event, and sends the words that it showed',
      async () => {
        const waiting = await plan('recovery');
        assert.deepEqual(
          waiting.actions.map(({ action }) => action),
          ['message', 'calendar_change', 'message'],
        );
        proven(await approve(owner, waiting, 1));
        assert.match((await calendar.get('breakfast')).text, /^X-KEPT-ACTION/m);
        assertHas(await approve(owner, waiting, 2), { verdict: 'done-unverified' });
        const [mail, ...more] = smtp.mailTo('dev@club.example');
        assert.ok(mail.text.includes(waiting.actions[2].preview.text), mail.text);
        assert.deepEqual(more, []);
      },
    );

    await t.test('the waiting move of dinner happens', async () => {
      proven(await approve(owner, await plan('event')));
      assert.match((await calendar.get('dinner')).text, /^DTSTART.*20261021T190000/m);
    });

    await t.test("Tom's yes to the mail that he had approves Nora's backup", async () => {
      replyTo(inbox, stored.mails.Tom, 'Yes');
      const asked = await plan('child');
      await untilStatus('verified', asked);
      const receipt = await owner.settled(await currentAction(owner, asked));
      assert.equal(receipt.approval.route, 'phone');
    });
  });

  await t.test("takes Jordan's yes by the link in the mail", async (t) => {
    const { server, plan, untilStatus } = await open(t);
    const [path] = /\/answer\/\S+/.exec(stored.mails.Jordan.text);
    const form = { 'content-type': 'application/x-www-form-urlencoded' };
    assert.equal((await new Wire(server).send('POST', path, 'answer=yes', form)).status, 200);
    await untilStatus('verified', await plan('asked'));
  });

  await t.test("asks Gran under her standing rule, after Jordan's no", needsNtfy, async (t) => {
    const ntfy = await startNtfy(t);
    const { inbox, owner } = await openWithPeers(t, { ntfy });
    replyTo(inbox, stored.mails.Jordan, "Sorry, I can't");
    const question = await eventually(
      'Gran to be asked',
      async () => (await ntfy.messagesOn('gran-5e1f'))[0],
    );
    await ntfy.tap(question, "I'll do it");
    await eventually('both pickups to be covered', async () => {
      const { covers } = await owner.call('prepare_recovery_context');
      return covers.length === 2 && covers.every(({ status }) => status === 'covered');
    });
  });

  await t.test('carries on with the chores', async (t) => {
    const { home, owner, plan } = await open(t);
    const [photos, downloads, scans] = ['Photos', 'Downloads', 'Scans'].map((name) =>
      join(ROOT, name),
    );

    await t.test('an old backup is still good', async () => {
      proven(
        await owner.settled(
          await owner.call('check_receipt', { receipt_id: stored.receipts.backup }),
        ),
      );
    });

    await t.test('the waiting restore puts the photo back', async () => {
      proven(await approve(owner, await plan('restore')));
      assert.equal(readText(photos, '2024/birthday.jpg'), PHOTOS['2024/birthday.jpg']);
    });

    await t.test('an older version comes back', async () => {
      const older = await propose(owner, step('file_restore', { name: 'notes.txt', older: true }));
      assert.equal(readText(proven(await approve(owner, older)).restored_to), 'second draft');
    });

    // Unpacking gave the files new inodes, so they are not those that were previewed.
    await t.test(
      'the waiting tidy-up goes stale, says why, and can be asked for again',
      async () => {
        const tidy = await plan('tidy');
        await owner.mcp.callTool({ name: 'execute_approved_action', arguments: yesTo(tidy) });
        const { status, note } = await currentAction(owner, tidy);
        assert.equal(status, 'stale');
        assert.match(note, /changed/);
        assert.deepEqual(readTree(downloads), DOWNLOADS);
        proven(
          await approve(
            owner,
            await propose(owner, step('file_organize', { source_dir: 'Downloads' })),
          ),
        );
      },
    );

    await t.test('the standing rule approves a tidy-up', async () => {
      writeTree(scans, { 'letter.pdf': 'a letter' });
      const receipt = await perform(owner, step('file_organize', { source_dir: 'Scans' }));
      assertHas(proven(receipt), { moved: 1 });
      assert.equal(receipt.approval.route, 'rule');
    });

    await t.test('the schedule runs the next night', async () => {
      const backups = async () =>
        (await owner.call('list_receipts', { limit: 1000 })).receipts.filter(
          ({ steps }) => steps[0].action === 'file_backup',
        );
      const before = await backups();
      writeTree(photos, { 'new.jpg': 'taken today' });
      home.goTo('2026-10-21 01:30');
      const [newest] = await eventually('the backup', async () => {
        const now = await backups();
        return now.length > before.length && now;
      });
      const receipt = await owner.settled(newest);
      proven(receipt);
      assert.equal(receipt.approval.route, 'rule');
      assert.ok(listFiles(join(ROOT, 'USB disk/Photos')).includes('new.jpg'));
      assertHas(await home.json(['receipts', 'verify']), { ok: true });
    });
  });

  await t.test('carries on with the jams', async (t) => {
    const { server, owner, plan } = await open(t);
    // With no session, a credential is given the jam that it last had.
    const nora = new Device(Wire.bearing(server, stored.tokens.Nora));
    assertHas(await nora.tap('session_summary'), { jam_id: stored.jams.child });
    const stretch = { jam_id: stored.jams.adult, from: 0, to: 8 };
    proven(await owner.settled(await owner.call('export_seed', stretch)));
    proven(await approve(owner, await plan('jam')));
    await owner.refusal('session_summary', { jam_id: stored.jams.child });
  });

  await t.test('carries on with the demo', async (t) => {
    const { server } = await open(t);
    const demo = await server.connect({ token: stored.tokens.demo });
    proven(await approve(demo, await planOf(demo, stored.demoPlans.pickup), 1));
    await demo.call('reset_demo_scenario');
    assertHas(await demo.call('prepare_recovery_context'), {
      scenario: 'pickup_at_risk',
      covers: [],
    });
    assertHas(await demo.call('verify_receipts'), { ok: true });
  });

  await t.test('loses nothing when Kept is killed while it opens it', async (t) => {
    for (const door of Object.values(doors)) door.peer = undefined;

    /** Starts a server, and returns it at its first write to the data folder. */
    async function opening(home) {
      const watcher = watch(home.data);
      const touched = new Promise((done) => watcher.once('change', done));
      const started = home.start(['serve', '--port', '0', '--json', ...SERVE_ARGS]);
      await Promise.race([touched, started.finished]);
      watcher.close();
      return started;
    }

    // The kills are spread over the time that opening takes here, as the quickest of three.
    let openingMs = Infinity;
    for (let trial = 0; trial < 3; trial++) {
      const home = unpackedHome(t, stored.time);
      const started = await opening(home);
      const began = performance.now();
      await started.printed('stdout', /\n/);
      openingMs = Math.min(openingMs, performance.now() - began);
      await home.close();
    }

    const random = dice(KILL_SEED);
    let early = 0;
    for (let round = 1; round <= KILL_ROUNDS; round++) {
      const shares = Array.from({ length: random.whole(1, 2) }, () => random.between(0, 1));
      await t.test(`round ${round}`, async (t) => {
        const home = unpackedHome(t, stored.time);
        for (const [nth, share] of shares.entries()) {
          const started = await opening(home);
          // A timer is too coarse for this.
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, share * openingMs);
          const { signal, stdout, stderr } = await started.kill();
          assert.equal(signal, 'SIGKILL', stderr);
          if (nth === 0 && !stdout) early++;
        }
        await assertWhole(await home.serve({ args: SERVE_ARGS }));
      });
    }
    t.diagnostic(
      `${early} of ${KILL_ROUNDS} kills were in the ${openingMs.toFixed(0)} ms of opening`,
    );
  });
});
