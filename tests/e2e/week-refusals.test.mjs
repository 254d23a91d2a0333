// What the week's tools refuse, and to whom. A refusal says why, and changes nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Ahead, GAP, pickupOn } from '../support/ahead.mjs';
import { Device } from '../support/device.mjs';
import { backupsBy } from '../support/family.mjs';
import { statusOf, yesTo } from '../support/household.mjs';
import { eventOn, MON, THU, TUE, WED } from '../support/week.mjs';

const NO_SUCH_DAY = '2027-02-30';
const away = (more) => ({ days: [{ who: ['Tom'], state: 'away', ...more }] });

const REFUSED = [
  ['get_week', { date: MON }, /passed|past/],
  ['get_week', { date: NO_SUCH_DAY }, /date/],
  ['get_week', { date: '9999-12-31' }, /date/],
  ['draft_week', {}, /Give/],
  ['draft_week', away({ from: MON, to: MON }), /passed|past/],
  ['draft_week', away({ from: NO_SUCH_DAY }), /date/],
  ['draft_week', away({ from: THU, to: WED }), /before/],
  ['draft_week', away({ who: ['Milo', 'Zed'] }), /Zed/],
  ['draft_week', away({ who: [] }), /who/],
  ['draft_week', away({ who: ['Kitchen'] }), /Kitchen/],
  ['draft_week', away({ state: 'no_school' }), /not a child/],
  ['draft_week', away({ who: ['Milo'], state: 'late_start', time: '25:00' }), /time/],
  ['draft_week', { ...away(), readings: [{ event: 'Opera', sense: 'busy' }] }, /Opera/],
  ['draft_week', { readings: [{ event: 'Pick up Milo', sense: 'pickup', by: 'Zed' }] }, /Zed/],
  ['draft_week', { readings: [{ event: 'Pick up Milo', sense: 'pickup', by: 'Milo' }] }, /Milo/],
  ['draft_week', { dismiss: [`problem_${WED}_0`] }, /problem/],
  ['draft_cover', { event: 'Milo', date: MON, assign: 'Tom' }, /passed|past/],
  ['draft_cover', { event: 'Milo', date: NO_SUCH_DAY }, /date/],
  ['draft_cover', { event: 'Milo', date: THU, assign: 'Tom' }, /no such run/],
  ['draft_cover', { event: 'Opera', assign: 'Tom' }, /no such run/],
  ['draft_cover', { event: 'Pick up Zed', assign: 'Tom' }, /no such run/],
  ['draft_cover', { run_ids: ['run_none'], assign: 'Tom' }, /run/],
  ['draft_cover', { event: 'Milo', assign: 'Zed' }, /Zed/],
  ['draft_cover', { event: 'Milo', assign: 'Nora' }, /adults/],
  ['draft_cover', { event: 'Milo', ask: ['Jordan', 'Zed'] }, /Zed/],
  ['draft_cover', { event: 'Milo', ask: ['Gran'], assign: 'Tom' }, /only one/],
  ['draft_message', { to: 'Zed', text: 'Hello' }, /Zed/],
  ['draft_message', { to: 'Gran', text: ' ' }, /text/],
  ['draft_message', { text: 'Bins', date: TUE, time: '09:00' }, /passed/],
  ['draft_message', { text: 'Bins', date: NO_SUCH_DAY, time: '09:00' }, /date/],
  ['draft_event', { title: 'Tea', date: MON, start: '16:00' }, /passed|past/],
  ['draft_event', { title: 'Tea', date: NO_SUCH_DAY }, /date/],
  ['draft_event', { title: 'Tea', date: '2027-03-28', start: '01:30' }, /clocks/],
  ['draft_event', { title: 'Tea', date: THU, last_date: WED }, /before/],
  ['draft_event', { event_id: 'Opera', cancel: true }, /Opera/],
  ['draft_event', { event_id: 'Pick up Milo', date: WED, cancel: true }, /read.only|only read/],
  ['report_outcome', { outcome: 'collected', event_id: 'run_none' }, /\w/],
];

test('the week', async (t) => {
  const secret = eventOn(WED, 'Priya counselling', '15:00', '17:00', 'CLASS:PRIVATE');
  const family = await Ahead.with(t, TUE, '10:00', [pickupOn(MON), ...GAP, secret]);
  await family.setContacts(backupsBy('sms', (name) => `+4477009001${name.length}0`));
  await family.untilNotice(/Nobody is free/);
  const holdings = () =>
    Promise.all([family.call('get_week'), family.waiting(), family.receipts()]);
  const before = await holdings();

  for (const [tool, args, reason] of REFUSED) {
    await t.test(`refuses ${tool} ${JSON.stringify(args)}`, async () => {
      assert.match(await family.owner.refusal(tool, args), reason);
      await family.owner.error(tool, args);
    });
  }

  await t.test('is unchanged by all of those', async () => {
    assert.deepEqual(await holdings(), before);
  });

  for (const member of ['Milo', 'Kitchen']) {
    await t.test(`shows ${member} the runs, and lets them only ask for a change`, async () => {
      const device = await family.browser(member);
      const week = await device.tap('get_week', { events: true });
      assert.equal(week.days[1].runs[0].title, 'Pick up Milo');
      assert.doesNotMatch(JSON.stringify(week), /board meeting|Denver|counselling|\+44/);
      await device.refusal('draft_message', { to: 'Gran', text: 'Come over' });
      for (const [tool, args] of [
        ['draft_cover', { event: 'Milo', date: WED, assign: 'Tom' }],
        ['draft_week', { days: [{ who: ['Milo'], state: 'sick' }] }],
        ['draft_message', { to: 'Priya', text: 'Come home' }],
      ]) {
        const plan = await device.tap(tool, args);
        assert.doesNotMatch(JSON.stringify(plan), /board meeting|Denver|counselling|\+44/);
        await device.refusal('execute_approved_action', yesTo(plan));
        assert.equal(await statusOf(family.owner, plan), 'proposed');
      }
    });
  }

  await t.test('is changed through a token with a PIN only with that PIN', async (t) => {
    const speaker = await Device.speaker(family.server, { pin: '4821' });
    assert.doesNotMatch((await speaker.say('check the week')).speech, /counselling/);
    const plan = await speaker.tap('draft_cover', { event: 'Milo', date: WED, ask: ['Gran'] });
    await speaker.refusal('execute_approved_action', yesTo(plan));
    assert.equal((await family.run(WED)).status, 'open');
    await family.owner.settled(
      await speaker.tap('execute_approved_action', { ...yesTo(plan), pin: '4821' }),
    );
    const { asks, run_id } = await family.untilRun(WED, { status: 'asked' });
    const { plan_id, action_id } = asks[0];
    await speaker.refusal('report_outcome', { outcome: 'done', plan_id, action_id });

    await t.test("and a child's word is neither a yes nor a Collected a day early", async () => {
      const milo = await family.browser('Milo');
      await milo.refusal('report_outcome', { outcome: 'done', plan_id, action_id });
      await milo.refusal('report_outcome', { outcome: 'collected', event_id: run_id });
      assert.equal((await family.run(WED)).status, 'asked');
    });
  });
});
