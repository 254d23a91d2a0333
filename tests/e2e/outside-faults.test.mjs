// A connection that breaks around a write, and Kept killed in between: nobody gets a message twice,
// and nothing is called proven that was not read back.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';

import { backupsBy, eventToday, Family, indexOf, LATE_TRAIN } from '../support/family.mjs';
import {
  approve,
  assertHas,
  assertVerdict,
  idsOf,
  proven,
  statusOf,
  yesTo,
} from '../support/household.mjs';
import { vcalendar, veventsIn } from '../support/ical.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startRadicale } from '../support/peers/radicale.mjs';
import { END_OF_MAIL, startSmtp } from '../support/peers/smtp.mjs';
import { pickupAtRisk } from '../support/pickup.mjs';
import { startProxy } from '../support/proxy.mjs';

/** Approves an action while the proxy breaks its write, and returns the receipt. */
async function approveWhileCut({ family, plan, index, proxy }, ...trap) {
  const cut = proxy.trap(...trap);
  const receipt = await approve(family.owner, plan, index);
  await cut();
  return receipt;
}

/** Kills Kept while the proxy holds the write or its answer, and returns the receipt after that. */
async function approveAndKill({ family, plan, index, proxy }, write, when) {
  const held = proxy.trap(write, when, 'hold');
  const started = await family.call('execute_approved_action', {
    ...yesTo(plan, index),
    wait_ms: 0,
  });
  await held();
  await family.server.kill();
  await family.start();
  const receipt = await family.owner.settled(started);
  assert.equal((await family.call('verify_receipts')).ok, true);
  return receipt;
}

const BREAKS = { 'the connection is cut': approveWhileCut, 'Kept is killed': approveAndKill };

/** All that could make a careless program repeat itself. */
async function nudge({ family, plan, index }) {
  const { mcp } = family.owner;
  await mcp.callTool({ name: 'execute_approved_action', arguments: yesTo(plan, index) });
  await mcp.callTool({ name: 'verify_action_status', arguments: idsOf(plan, index) });
}

test('a calendar', async (t) => {
  const radicale = await startRadicale(t);
  const dinner = vcalendar([eventToday('dinner', 'Dinner', '18:00', '19:00')]);
  const CHANGES = {
    move: async (family) => ({ event_id: (await family.event('Dinner')).event_id }),
    addition: () => ({ title: 'Tea' }),
  };

  async function drafted(t, change) {
    const calendar = await radicale.newCalendar({ dinner });
    const [family, proxy] = await Promise.all([Family.serve(t), startProxy(t, calendar)]);
    await family.connect(calendar.connection(proxy));
    const plan = await family.call('draft_event', { ...(await change(family)), start: '20:00' });
    const isChanged = (lines) => lines.some((line) => line.startsWith('X-KEPT-ACTION'));
    const changes = async () => veventsIn((await calendar.get()).text).filter(isChanged).length;
    return { family, plan, index: 0, proxy, changes };
  }

  for (const [name, change] of Object.entries(CHANGES)) {
    for (const [how, approveBroken] of Object.entries(BREAKS)) {
      await t.test(`${name}: ${how} before the server has it`, async (t) => {
        const setting = await drafted(t, change);
        assertVerdict(await approveBroken(setting, /^PUT/, 'before'), 'failed');
        await nudge(setting);
        assert.equal(await setting.changes(), 0);
      });

      await t.test(
        `${name}: ${how} after the server took it, which a read-back shows`,
        async (t) => {
          const setting = await drafted(t, change);
          proven(await approveBroken(setting, /^PUT/, 'after'));
          await nudge(setting);
          assert.equal(await setting.changes(), 1);
        },
      );
    }
  }

  await t.test('that stays down after the write proves nothing until it is back', async (t) => {
    const setting = await drafted(t, CHANGES.move);
    const { family, plan, proxy } = setting;
    const receipt = await approveWhileCut(setting, /^PUT/, 'after', 'outage');
    assert.equal(receipt.steps[0].verified, false);
    proxy.isDown = false;
    proven(await family.owner.settled(await family.call('verify_action_status', idsOf(plan))));
  });
});

/** A mail that asks Jordan to collect Milo. */
async function question(t, smtp) {
  const proxy = await startProxy(t, smtp);
  const pickup = await pickupAtRisk(t, { via: 'email', accounts: [smtp.connection(proxy)] });
  return { ...pickup, index: pickup.ask, proxy, address: pickup.addressOf('Jordan') };
}

/** A note to Gran that Priya will be late for tea, which needs no answer. */
async function note(t, via, peer) {
  const [family, proxy] = await Promise.all([Family.serve(t), startProxy(t, peer)]);
  const address = `gran-${randomUUID()}${via === 'email' ? '@family.example' : ''}`;
  await family.connect(peer.connection(proxy));
  await family.setContacts([{ name: 'Gran', via, address, everyone: true }]);
  await family.setEvents([eventToday('tea', 'Tea', '15:00', '16:00')]);
  await family.context(LATE_TRAIN);
  return { family, plan: await family.call('propose_recovery_plan'), index: 0, proxy, address };
}

test('a mail', async (t) => {
  const smtp = await startSmtp(t);

  await t.test('that is cut before its text goes out has plainly failed', async (t) => {
    const setting = await question(t, smtp);
    const receipt = await approveWhileCut(setting, /^RCPT/, 'before');
    assert.equal(receipt.steps[0].status, 'failed');
    await nudge(setting);
    assert.deepEqual(smtp.mailTo(setting.address), []);
  });

  for (const [how, approveBroken] of Object.entries(BREAKS)) {
    for (const [when, copies] of Object.entries({ before: 0, after: 1 })) {
      await t.test(`may have been sent if ${how} ${when} it is accepted`, async (t) => {
        const setting = await note(t, 'email', smtp);
        const [step] = (await approveBroken(setting, END_OF_MAIL, when)).steps;
        assertHas(step, { status: 'interrupted', verified: false, can_finish: true });
        assert.match(step.summary, /may have been sent/);
        await nudge(setting);
        assert.equal(smtp.mailTo(setting.address).length, copies);
      });
    }
  }

  for (const [how, approveBroken] of Object.entries(BREAKS)) {
    await t.test(`that asks stays open for its answer if ${how}`, async (t) => {
      const setting = await question(t, smtp);
      const [step] = (await approveBroken(setting, END_OF_MAIL, 'after')).steps;
      assertHas(step, { status: 'waiting', verified: false });
      assert.match(step.summary, /not covered.*may have been sent/);
      await nudge(setting);
      assert.equal(smtp.mailTo(setting.address).length, 1);
    });
  }

  await t.test('that may have been sent goes again only when a person says so', async (t) => {
    const setting = await note(t, 'email', smtp);
    const { family, plan, index, address } = setting;
    await approveWhileCut(setting, END_OF_MAIL, 'before');
    const again = await family.call('finish_action', idsOf(plan, index));
    assert.deepEqual(smtp.mailTo(address), []);
    await approve(family.owner, again);
    assert.equal(smtp.mailTo(address).length, 1);
  });

  for (const [mailbox, code] of Object.entries({ busy: 451, nobody: 550 })) {
    await t.test(`refused with ${code} has failed, and Gran is the backup`, async (t) => {
      const { family, addressOf } = await question(t, smtp);
      const refusing = (name) =>
        name === 'Jordan' ? `${mailbox}@family.example` : addressOf(name);
      await family.setContacts(backupsBy('email', refusing));
      const plan = await family.call('propose_recovery_plan');
      const { steps } = await approve(family.owner, plan);
      assert.equal(steps[0].status, 'failed');
      assert.match(steps[0].summary, new RegExp(code));
      const context = await family.context();
      assert.equal(context.covers[0].asks[0].answer, 'none', 'Jordan has said nothing');
      assert.doesNotMatch(JSON.stringify([context.options, context.notices]), /Jordan can't/);
      indexOf(await family.call('find_recovery_options', idsOf(plan)), 'message', { to: 'Gran' });
    });
  }
});

test('an ntfy message', needsNtfy, async (t) => {
  const ntfy = await startNtfy(t);
  for (const [how, approveBroken] of Object.entries(BREAKS)) {
    for (const [when, copies] of Object.entries({ before: 0, after: 1 })) {
      await t.test(`is looked for on the server if ${how} ${when} it is accepted`, async (t) => {
        const setting = await note(t, 'ntfy', ntfy);
        const receipt = await approveBroken(setting, /^POST/, when);
        assert.equal(receipt.steps[0].verified, false);
        await nudge(setting);
        const status = await statusOf(setting.family.owner, setting.plan);
        assert.equal(status, copies === 1 ? 'unverified' : 'interrupted');
        assert.equal((await ntfy.messagesOn(setting.address)).length, copies);
      });
    }
  }
});
