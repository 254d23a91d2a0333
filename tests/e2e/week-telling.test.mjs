// Telling the adults of the week's problems without nagging, and messages and reminders.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Ahead, BOTH_OUT, EVE, GAP, meetingOn, pickupOn } from '../support/ahead.mjs';
import { SCHOOL_PHONE } from '../support/family.mjs';
import { approve, assertHas, statusOf } from '../support/household.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { FRI, MON, SUN, THU, TUE, WED } from '../support/week.mjs';

test('on their phones', needsNtfy, async (t) => {
  const ntfy = await startNtfy(t);

  async function paired(t, date, time, events) {
    const family = await Ahead.with(t, date, time, []);
    await family.pairPhones(ntfy);
    await family.setEvents(events);
    /** Goes to each time in turn, and checks how many pushes Priya has had after it. */
    async function assertStill(count, ...times) {
      for (const time of times) {
        family.goTo(...time);
        await family.linger();
      }
      const pushes = await family.pushes('Priya');
      assert.equal(pushes.length, count, pushes.map(({ message }) => message).join('\n\n'));
    }
    return { family, assertStill };
  }

  await t.test('a gap that nobody sees to', async (t) => {
    const { family, assertStill } = await paired(t, '2026-10-10', '10:00', GAP);

    await t.test('waits for the digest of its own week', async () => {
      await assertStill(0, ['2026-10-11', '18:00'], ['2026-10-15', '10:00'], [EVE, '17:59']);
      family.setTime('18:00');
      const { title, message } = await family.untilPush('Priya', /Nobody is free.*Wednesday/);
      assert.match(title, /week ahead/i);
      assert.match(message, /Jordan/);
    });

    await t.test('is not told again, after a restart or an edit', async () => {
      await family.restart();
      await family.setEvents([pickupOn(WED, '15:30', '15:50'), ...BOTH_OUT]);
      await assertStill(1, [EVE, '18:30'], [MON, '18:00'], [TUE, '17:59']);
    });

    await t.test('until the evening before, once', async () => {
      family.setTime('18:00');
      assert.match((await family.untilPush('Priya', /./, 1)).message, /tomorrow at 15:30/);
      await family.restart();
      await assertStill(2, [TUE, '20:00'], [WED, '15:09']);
    });

    await t.test("and at the last call, with the school's number", async () => {
      family.setTime('15:10');
      for (const adult of ['Priya', 'Tom'])
        await family.untilPush(adult, new RegExp(SCHOOL_PHONE.slice(1)));
      assert.deepEqual(await family.pushes('Jordan'), []);
      await assertStill(3, [WED, '15:20'], [SUN, '18:00']);
    });
  });

  await t.test(
    'a meeting added on Sunday is told at once, and one tap asks a helper',
    async (t) => {
      const { family, assertStill } = await paired(t, EVE, '14:00', [pickupOn(WED), BOTH_OUT[0]]);
      await assertStill(0, [EVE, '14:00']);
      await family.setEvents(GAP);
      const notice = await family.untilPush('Priya', /Nobody is free.*Wednesday/);
      assert.equal((await family.context()).disruption, undefined);
      await assertStill(1, [EVE, '18:00']);

      await ntfy.tap(notice, 'Approve');
      await ntfy.tap(await family.untilPush('Jordan', /Could you/), "I'll do it");
      await family.untilRun(WED, { status: 'agreed', who: 'Jordan' });
      await assertStill((await family.pushes('Priya')).length, [TUE, '18:00'], [WED, '15:15']);
    },
  );

  await t.test('a problem that goes away takes its notice and its plan along', async (t) => {
    const { family } = await paired(t, MON, '10:00', GAP);
    const waiting = await family.untilPlanned('ask', 'Jordan');
    await family.setEvents([pickupOn(WED)]);
    await family.untilStatus('stale', ...waiting);
    await family.untilOffToday(/Nobody is free/);
  });

  await t.test("Kept's own proposal does not displace an adult's", async (t) => {
    const { family } = await paired(t, TUE, '10:00', GAP);
    await family.untilPlanned('ask', 'Jordan');
    family.setTime('17:59');
    const plan = await family.call('draft_cover', { event: 'Milo', ask: ['Gran'] });
    family.setTime('18:00');
    await family.untilPush('Priya', /./, 1);
    assert.equal(await statusOf(family.owner, plan), 'proposed');
  });

  await t.test('"It\'s fine" is for good, and for that problem alone', async (t) => {
    const { family, assertStill } = await paired(t, MON, '10:00', GAP);
    await family.untilPush('Priya', /Nobody is free/);
    const waiting = await family.untilPlanned('ask', 'Jordan');
    const [{ problem_id }] = await family.problems();
    await family.agree('draft_week', { dismiss: [problem_id] });
    await family.restart();
    assert.deepEqual(await family.problems(), []);
    await t.test('and withdraws the question', () => family.untilStatus('stale', ...waiting));
    await assertStill(1, [TUE, '18:00'], [WED, '15:15']);

    const friday = [pickupOn(FRI), meetingOn(FRI, 'Priya'), meetingOn(FRI, 'Tom')];
    await family.setEvents([...GAP, ...friday]);
    assert.doesNotMatch((await family.untilPush('Priya', /Friday/)).message, /today/);
  });

  await t.test('messages and reminders', async (t) => {
    const { family, assertStill } = await paired(t, WED, '10:00', []);
    const reminders = async (phone) => (await phone.tap('get_week')).reminders;

    await t.test('a message goes out as it was shown, and not before', async () => {
      const plan = await family.call('draft_message', { to: 'Gran', text: 'Tea <b> at {0}' });
      assert.deepEqual(await family.pushes('Gran'), []);
      await approve(family.owner, plan);
      const { message } = await family.untilPush('Gran', /./);
      assert.equal(message, plan.actions[0].preview.text);
      assert.equal(message, 'From Priya: Tea <b> at {0}');
    });

    await t.test('a reminder reaches its adult alone, once, over a restart', async () => {
      await family.agree('draft_message', { to: 'Tom', text: 'Bins', date: THU, time: '22:00' });
      assertHas((await reminders(family.tom))[0], { who: 'Tom', text: 'From Priya: Bins' });
      assert.deepEqual(await reminders(family.priya), []);
      await family.restart();
      await assertStill(0, [THU, '21:59']);
      assert.deepEqual(await family.pushes('Tom'), []);
      family.setTime('22:00');
      await family.untilPush('Tom', /Bins/);
      await family.restart();
      await assertStill(0, [THU, '22:05']);
      assert.equal((await family.pushes('Tom')).length, 1);
      assert.doesNotMatch(JSON.stringify((await family.today()).attention), /Bins/);
    });

    await t.test('one that is undone, or dropped, is never sent', async () => {
      const remind = (text) => family.agree('draft_message', { text, date: FRI, time: '09:00' });
      await family.undo(await remind('Undone'));
      await remind('Dropped');
      const [{ reminder_id }] = await reminders(family.priya);
      await family.agree('draft_week', { dismiss: [reminder_id] });
      await assertStill(0, [FRI, '09:00']);
    });
  });
});
