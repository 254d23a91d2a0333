// Changing a calendar on a real CalDAV server, Radicale, and checking there what Kept says it did.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { between, EAGER, eventToday, Family, indexOf, TODAY } from '../support/family.mjs';
import {
  approve,
  assertHas,
  assertVerdict,
  currentAction,
  idsOf,
  noTo,
  proven,
  statusOf,
  yesTo,
} from '../support/household.mjs';
import { vcalendar, veventsIn } from '../support/ical.mjs';
import { startRadicale } from '../support/peers/radicale.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { startProxy } from '../support/proxy.mjs';
import { allDay, eventOn, FRI, SAT } from '../support/week.mjs';

const alarm = (trigger) => [
  'BEGIN:VALARM',
  'ACTION:DISPLAY',
  'DESCRIPTION:Oven on',
  trigger,
  'END:VALARM',
];
const dinner = (...lines) => eventToday('dinner', 'Dinner', '18:00', '19:00', ...lines);

const OTHER_PROPERTIES = [
  'DESCRIPTION:Crème brûlée\\, twice\\nAsk for the window',
  'ATTENDEE;CN=Tom;PARTSTAT=ACCEPTED:mailto:tom@home.example',
  'X-APPLE-TRAVEL-ADVISORY-BEHAVIOR:AUTOMATIC',
  'CATEGORIES:Family',
];

function assertHolds(lines, expected) {
  assert.deepEqual(
    expected.filter((line) => !lines.includes(line)),
    [],
    lines.join('\n'),
  );
}

async function undo(owner, plan) {
  const undoing = await owner.call('undo_action', idsOf(plan));
  return undoing.receipt_id ? owner.settled(undoing) : approve(owner, undoing);
}

test('CalDAV', async (t) => {
  const [radicale, smtp] = await Promise.all([startRadicale(t), startSmtp(t)]);

  /** A family whose calendar holds each of `events` under its UID. */
  async function familyWith(t, events, options) {
    const named = events.map((event) => [event[1].replace('UID:', ''), vcalendar([event])]);
    const calendar = await radicale.newCalendar(Object.fromEntries(named));
    const family = await Family.serve(t, options);
    const proxy = await startProxy(t, calendar);
    await family.connect(calendar.connection(proxy));
    const stored = async (name) => veventsIn((await calendar.get(name)).text);
    const draftMove = async (start, day = {}) => {
      const { event_id } = await family.event('Dinner', { ...day, days: 1 });
      return family.call('draft_event', { event_id, start });
    };
    return { family, owner: family.owner, calendar, proxy, stored, draftMove };
  }

  await t.test(
    'a move keeps every other property, takes its reminders, and can be undone',
    async (t) => {
      const fixedAlarm = (time) => `TRIGGER;VALUE=DATE-TIME:20261020T${time}00Z`;
      const event = dinner(
        ...OTHER_PROPERTIES,
        ...alarm('TRIGGER:-PT30M'),
        ...alarm(fixedAlarm('1600')),
      );
      const { family, owner, stored, draftMove } = await familyWith(t, [event]);
      const plan = await draftMove('18:45');
      assertHas(plan.actions[0].preview, { change: 'move', title: 'Dinner', reminders: 2 });
      assertHolds((await stored('dinner'))[0], between('18:00', '19:00'));

      proven(await approve(owner, plan));
      const kept = [...OTHER_PROPERTIES, 'TRIGGER:-PT30M'];
      assertHolds((await stored('dinner'))[0], [
        ...between('18:45', '19:45'),
        fixedAlarm('1645'),
        ...kept,
      ]);
      assert.match((await family.event('Dinner')).when, /18:45|6:45/);

      proven(await undo(owner, plan));
      assertHolds((await stored('dinner'))[0], [
        ...between('18:00', '19:00'),
        fixedAlarm('1600'),
        ...kept,
      ]);
    },
  );

  await t.test('one occurrence of a series moves alone, after the clocks change too', async (t) => {
    const series = dinner('RRULE:FREQ=WEEKLY', ...alarm('TRIGGER:-PT30M'));
    const { family, owner, stored, draftMove } = await familyWith(t, [series]);
    const before = await stored('dinner');
    const starts = async () => (await family.events({ days: 21 })).map(({ start }) => start);
    const usual = await starts();
    const plan = await draftMove('19:30', { date: '2026-10-27' });
    assert.equal(plan.actions[0].preview.one_of_series, true);

    proven(await approve(owner, plan));
    const [master, moved] = await stored('dinner');
    assert.deepEqual([master], before);
    assertHolds(moved, [
      'RECURRENCE-ID;TZID=Europe/London:20261027T180000',
      'DTSTART;TZID=Europe/London:20261027T193000',
      'TRIGGER:-PT30M',
    ]);
    await family.post('connections/sync');
    assert.deepEqual(
      (await starts()).map((start, week) => start === usual[week]),
      [true, false, true],
    );

    proven(await undo(owner, plan));
    assert.deepEqual(await stored('dinner'), before);
  });

  await t.test('an event is added with its title as text, and removed by an undo', async (t) => {
    const { family, owner, stored } = await familyWith(t, []);
    const title = 'Tea; <b>cake, {0} & 100%s \\ 🎂';
    const plan = await family.call('draft_event', {
      title,
      date: TODAY,
      start: '16:00',
      minutes: 30,
    });
    proven(await approve(owner, plan));
    const [added, ...others] = await stored();
    assertHolds(added, ['DTSTART:20261020T150000Z', 'DTEND:20261020T153000Z']);
    assert.deepEqual(others, []);
    await family.post('connections/sync');
    await family.event(title);

    proven(await undo(owner, plan));
    assert.deepEqual([await stored(), await family.events()], [[], []]);
  });

  await t.test("a series' title and Friday's date mean Friday's", async (t) => {
    const { family, owner, stored } = await familyWith(t, [dinner('RRULE:FREQ=DAILY')]);
    const plan = await family.call('draft_event', {
      event_id: 'Dinner',
      date: FRI,
      start: '19:30',
    });
    const { from, to } = plan.actions[0].preview;
    assert.match(`${from} to ${to}`, /^Fri.* to Fri/);
    proven(await approve(owner, plan));
    assertHolds((await stored('dinner'))[1], ['RECURRENCE-ID;TZID=Europe/London:20261023T180000']);
  });

  for (const [what, event, left] of [
    ['an event', eventOn(FRI, 'Dinner', '18:00', '19:00', ...OTHER_PROPERTIES), 0],
    ['one of a series', dinner('RRULE:FREQ=DAILY;COUNT=5', ...alarm('TRIGGER:-PT30M')), 4],
    ['an all-day event', allDay('Dinner', FRI, SAT), 0],
  ]) {
    await t.test(`${what} is cancelled, and Undo puts it back as it was`, async (t) => {
      const { family, owner, stored } = await familyWith(t, [event]);
      const starts = async () => {
        await family.post('connections/sync');
        return (await family.events({ days: 7 })).map(({ start }) => start);
      };
      const [usual, [before]] = [await starts(), await stored()];
      const plan = await family.call('draft_event', {
        event_id: 'Dinner',
        date: FRI,
        cancel: true,
      });
      assertHas(plan.actions[0].preview, { change: 'remove', title: 'Dinner' });
      proven(await approve(owner, plan));
      assert.equal((await starts()).length, left);
      assert.equal((await family.events({ date: FRI })).length, 0);

      proven(await undo(owner, plan));
      assert.deepEqual(await starts(), usual);
      assertHolds(
        (await stored())[0],
        before.filter((line) => !line.startsWith('DTSTAMP')),
      );
      assert.equal((await currentAction(owner, plan)).undone, true);
    });
  }

  await t.test('the note about a move', async (t) => {
    async function dinnerMustMove(t) {
      const meeting = eventToday('meeting', 'Budget meeting', '16:30', '17:45');
      const { family, owner, calendar } = await familyWith(t, [meeting, dinner()]);
      const address = `gran-${calendar.path.replace(/\D/g, '')}@family.example`;
      await family.connect(smtp.connection());
      await family.setContacts([{ name: 'Gran', via: 'email', address, everyone: true }]);
      family.setTime('17:10');
      await family.context({ kind: 'meeting_overrun', delay_minutes: 40 });
      const plan = await family.call('propose_recovery_plan');
      const [move, note] = ['calendar_change', 'message'].map((kind) => indexOf(plan, kind));
      return { owner, calendar, plan, move, note, sent: () => smtp.mailTo(address) };
    }

    await t.test('is corrected when the move is undone', async (t) => {
      const { owner, plan, move, note, sent } = await dinnerMustMove(t);
      for (const index of [move, note]) await approve(owner, plan, index);
      const undoing = await owner.call('undo_action', idsOf(plan, move));
      for (const index of undoing.actions.keys()) await approve(owner, undoing, index);
      assert.equal((await currentAction(owner, plan, move)).undone, true);
      assert.match(sent()[1].text, /Dinner/);
    });

    await t.test('cannot be sent when the move failed', async (t) => {
      const { owner, calendar, plan, move, note, sent } = await dinnerMustMove(t);
      await calendar.put('dinner', vcalendar([dinner('LOCATION:Luigi')]));
      await owner.mcp.callTool({ name: 'execute_approved_action', arguments: yesTo(plan, move) });
      await owner.refusal('execute_approved_action', yesTo(plan, note));
      assert.deepEqual(sent(), []);
    });
  });

  await t.test('an event that someone edited meanwhile makes the action stale', async (t) => {
    const { owner, calendar, draftMove } = await familyWith(t, [dinner()]);
    const plan = await draftMove('18:45');
    const { etag } = await calendar.put('dinner', vcalendar([dinner('LOCATION:Luigi')]));
    await owner.mcp.callTool({ name: 'execute_approved_action', arguments: yesTo(plan) });
    assert.equal(await statusOf(owner, plan), 'stale');
    assert.equal((await calendar.get('dinner')).etag, etag);
  });

  await t.test('so does its time passing', async (t) => {
    const { family, owner, stored, draftMove } = await familyWith(t, [dinner()]);
    family.setTime('18:10');
    const plan = await draftMove('18:15');
    family.setTime('18:20');
    await owner.mcp.callTool({ name: 'execute_approved_action', arguments: yesTo(plan) });
    assert.equal(await statusOf(owner, plan), 'stale');
    assertHolds((await stored('dinner'))[0], between('18:00', '19:00'));
  });

  await t.test("someone's later edit is noticed by a check, and survives an undo", async (t) => {
    const { owner, calendar, draftMove } = await familyWith(t, [dinner()]);
    const plan = await draftMove('18:45');
    proven(await approve(owner, plan));
    const later = vcalendar([eventToday('dinner', 'Dinner', '20:00', '21:00')]);
    const { etag } = await calendar.put('dinner', later);
    const check = await owner.settled(await owner.call('verify_action_status', idsOf(plan)));
    assert.equal(check.steps[0].verified, false);

    await assert.rejects(async () => proven(await undo(owner, plan)));
    assert.equal((await calendar.get('dinner')).etag, etag);
  });

  await t.test('a decline is checked to have changed nothing', async (t) => {
    const { owner, calendar, draftMove } = await familyWith(t, [dinner()]);
    const before = await calendar.get('dinner');
    const declined = await owner.call('execute_approved_action', noTo(await draftMove('18:45')));
    const receipt = await owner.settled(declined);
    assertVerdict(receipt, 'declined');
    assert.equal(receipt.steps[0].evidence.unchanged, true);
    assert.deepEqual(await calendar.get('dinner'), before);
  });

  await t.test('two adults who approve together make one change and one message', async (t) => {
    const meeting = eventToday('meeting', 'Budget meeting', '16:30', '17:45');
    const { family, owner, stored } = await familyWith(t, [meeting, dinner()]);
    const address = 'gran@family.example';
    await family.connect(smtp.connection());
    await family.setContacts([{ name: 'Gran', via: 'email', address, everyone: true }]);
    family.setTime('17:10');
    await family.context({ request: "Meeting's running over by forty minutes." });
    const plan = await family.call('propose_recovery_plan');

    const tom = await family.server.connect({ member: 'Tom', scopes: 'read,approve' });
    for (const index of [indexOf(plan, 'calendar_change'), indexOf(plan, 'message')]) {
      const call = { name: 'execute_approved_action', arguments: yesTo(plan, index) };
      const replies = await Promise.all([owner, tom].map(({ mcp }) => mcp.callTool(call)));
      const { approval } = await owner.settled(
        replies.find(({ isError }) => !isError).structuredContent,
      );
      const [winner] = /Priya|Tom/.exec(approval.by);
      assert.match(replies[winner === 'Tom' ? 0 : 1].content[0].text, new RegExp(winner));
    }
    assertHolds((await stored('dinner'))[0], ['SEQUENCE:1']);
    assert.equal(smtp.mailTo(address).length, 1);
  });

  await t.test('changes arrive in the background', async (t) => {
    const { family, calendar } = await familyWith(t, [], { args: EAGER });
    await calendar.put('dinner', vcalendar([dinner()]));
    await family.until('the new event', ({ events }) => events.length === 1);
  });

  await t.test('a voice turn never waits for a server that hangs', async (t) => {
    const { family, proxy, draftMove } = await familyWith(t, [dinner()], { args: EAGER });
    await proxy.trap(/^REPORT/, 'before', 'hold')();
    const { connections } = proxy;
    await family.context({ request: "I'm stuck, forty minutes late" });
    assert.equal((await draftMove('18:45')).actions[0].status, 'proposed');
    assert.equal(proxy.connections, connections);
  });
});
