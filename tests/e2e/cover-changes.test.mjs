// What becomes of a run's cover when the run, or whoever is on it, changes.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Ahead, BOTH_OUT, EVE, GAP, pickupOn } from '../support/ahead.mjs';
import { assertHas } from '../support/household.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { allDay, eventOn, MON, SAT, SCHOOL_MORNING, THU, TUE, WED } from '../support/week.mjs';

const WEDNESDAYS = { event: 'Milo', date: WED };
const LAST_CALL = /Call School/;
const [TOM_AWAY] = BOTH_OUT;

/** The event with another value for one property. */
const edited = (event, name, value) =>
  event.map((line) => (line.startsWith(`${name}:`) ? `${name}:${value}` : line));
const weekly = (event) => [...event.slice(0, -1), 'RRULE:FREQ=WEEKLY', event.at(-1)];
const onWednesday = (who, state, time) => ({ days: [{ who: [who], state, from: WED, time }] });

test("Wednesday's run", { concurrency: 3 }, async (t) => {
  const smtp = await startSmtp(t);
  const cases = [];
  const check = (name, body) => cases.push(t.test(name, body));

  async function start(t, events = GAP, date = MON, time = '10:00') {
    const family = await Ahead.with(t, date, time, events);
    await family.useMail({ smtp });
    return family;
  }

  /** Asks a helper, and passes on their answer. Returns the run. */
  async function answer(family, name, word, run = WEDNESDAYS) {
    await family.agree('draft_cover', { ...run, ask: [name] });
    const { plan_id, action_id } = (await family.run(WED)).asks.findLast(
      ({ contact }) => contact === name,
    );
    const outcome = word === 'yes' ? 'done' : 'not_done';
    await family.call('report_outcome', { outcome, plan_id, action_id });
    return family.untilRun(WED, { asks: { [name]: word } });
  }

  /** Checks that the run is the same one, and that its helper is asked again and not called off. */
  async function assertAskedAgain(family, { run_id, who }, pattern) {
    assertHas(await family.run(WED), { run_id, who: undefined });
    const [plan, index] = await family.untilPlanned('ask', who);
    assert.match(plan.actions[index].preview.text, pattern);
    await family.linger();
    assert.equal((await family.planned('ask')).length, 1);
    assert.deepEqual(await family.planned('stand_down'), []);
    assert.deepEqual(await family.notices(/is off/), []);
  }

  const dismiss = async (family) =>
    family.agree('draft_week', { dismiss: [(await family.problems())[0].problem_id] });

  check('keeps its yes when its event is made anew, and through a wrong clock', async (t) => {
    const family = await start(t);
    const { run_id } = await answer(family, 'Jordan', 'yes');
    await family.setEvents([edited(pickupOn(WED), 'UID', 'anew'), ...BOTH_OUT]);
    await family.linger();
    assertHas(await family.run(WED), { run_id, status: 'agreed', who: 'Jordan' });
    assert.deepEqual(await family.waiting(), []);

    family.goTo('2027-02-01', '10:00');
    await family.linger();
    family.goTo(MON, '10:05');
    await family.post('connections/sync');
    await family.linger();
    assertHas(await family.run(WED), { run_id, status: 'agreed', who: 'Jordan' });
  });

  for (const [from, to] of [
    ['15:10', '15:25'],
    ['14:00', '14:15'],
  ]) {
    check(`is asked for again when its series moves to ${from}`, async (t) => {
      const out = [TOM_AWAY, eventOn(WED, "Priya's workshop", '12:00', '17:00')];
      const family = await start(t, [weekly(pickupOn(WED)), ...out]);
      const run = await answer(family, 'Jordan', 'yes');
      await family.setEvents([weekly(pickupOn(WED, from, to)), ...out]);
      await assertAskedAgain(family, run, RegExp(`changed.*${from}`));
    });
  }

  check('is asked for again when school ends early', async (t) => {
    const family = await start(t);
    const run = await answer(family, 'Jordan', 'yes');
    for (const time of ['14:50', '12:30']) {
      await family.agree('draft_week', onWednesday('Milo', 'early_end', time));
      await family.linger();
      await assertAskedAgain(family, run, RegExp(`changed.*${time}`));
    }
  });

  check('is asked for again when it is for another child', async (t) => {
    const family = await start(t);
    const run = await answer(family, 'Jordan', 'yes');
    await family.setEvents([edited(pickupOn(WED), 'SUMMARY', 'Pick up Nora'), ...BOTH_OUT]);
    await assertAskedAgain(family, run, /What is needed has changed.*Nora/);
  });

  check('is asked for again when the care lasts longer, or is of two', async (t) => {
    const workUntil = (end) => [TOM_AWAY, eventOn(WED, "Priya's workshop", '09:00', end)];
    const family = await start(t, workUntil('13:00'));
    await family.agree('draft_week', onWednesday('Milo', 'sick'));
    const run = await answer(family, 'Jordan', 'yes');
    assert.match(family.mail('Jordan')[0].text, /on Wed, 21 Oct at 9:00 until 13:00/);
    await family.setEvents(workUntil('18:00'));
    await assertAskedAgain(family, run, /changed.*until 18:00/);

    await answer(family, 'Jordan', 'yes');
    await family.agree('draft_week', onWednesday('Nora', 'sick'));
    await assertAskedAgain(family, run, /changed.*Milo and Nora/);
  });

  check('follows its routine, for one day or for good', async (t) => {
    const family = await start(t, []);
    const leavingAt = (at) => ({
      ...SCHOOL_MORNING,
      deadline: at,
      departures: [{ name: 'School run', at, who: ['Tom', 'Milo', 'Nora'] }],
    });
    const schoolRun = { event: 'School run', date: WED };
    await family.saveMorning(leavingAt('08:00'));
    const run = await answer(family, 'Gran', 'yes', schoolRun);
    const assertMovedTo = async (time) => {
      assertHas(await family.run(WED), { run_id: run.run_id, status: 'named' });
      await family.approvePlanned('ask', 'Gran');
      await family.untilMail('Gran', RegExp(`changed.*${time}`, 's'));
      assert.deepEqual(await family.notices(/is off/), []);
    };
    await family.saveMorning(leavingAt('08:10'));
    await assertMovedTo('8:10');
    await family.agree('draft_update', { changes: { date: WED, deadline: '08:40' } });
    await assertMovedTo('8:40');
  });

  check('goes to another helper each time that one turns out to be away', async (t) => {
    const family = await start(t);
    const granAway = [...GAP, allDay('Gran in Spain', TUE, SAT)];
    await answer(family, 'Gran', 'yes');
    await family.setEvents(granAway);
    await family.untilNotice(/Gran said yes but is away/);
    await family.untilPlanned('ask', 'Jordan');
    assertHas(await answer(family, 'Jordan', 'yes'), { status: 'agreed', who: 'Jordan' });
    assert.deepEqual(await family.problems(), []);

    await family.setEvents([...granAway, allDay('Jordan in Paris', TUE, SAT)]);
    assert.equal((await family.problems()).length, 1, 'the second helper is away too');
    family.goTo(WED, '13:31');
    await family.linger();
    for (const name of ['Gran', 'Jordan']) assert.deepEqual(family.mail(name, /reminder/), []);
  });

  check('raises the alarm when the adult on it is away', async (t) => {
    const family = await start(t, [pickupOn(WED)]);
    await family.agree('draft_cover', { ...WEDNESDAYS, assign: 'Tom' });
    await family.agree('draft_week', onWednesday('Tom', 'away'));
    family.goTo(WED, '13:31');
    await family.linger();
    family.setTime('15:20');
    await family.untilMail('Priya', LAST_CALL);
    assert.deepEqual(family.mail('Tom', /You are down/), []);
  });

  check('goes to a helper when the adult who took over a delay cannot', async (t) => {
    const family = await start(t, [pickupOn(WED)], WED, '12:00');
    await family.context({ kind: 'cannot_make', who: 'Priya' });
    await family.agree('draft_cover', { ...WEDNESDAYS, assign: 'Tom' });
    await family.linger();
    await family.agree('draft_cover', { ...WEDNESDAYS, cannot: 'Tom' });
    await family.untilPlanned('ask');
    await family.untilMail('Priya', /no longer covered.*needs your approval/s);
  });

  check('is open again, on another day, to someone who could not do it', async (t) => {
    const away = allDay('Tom in Denver', WED, SAT);
    const pickup = (date) => edited(pickupOn(date), 'UID', 'pickup');
    const family = await start(t, [pickup(WED), away]);
    await family.agree('draft_cover', { ...WEDNESDAYS, cannot: 'Priya' });
    await family.setEvents([pickup(THU), away]);
    assert.deepEqual(await family.problems(), []);
    assert.equal((await family.run(THU)).could[0].name, 'Priya');
  });

  check('is in the digest after a no', async (t) => {
    const family = await start(t, GAP, '2026-10-14');
    await answer(family, 'Jordan', 'no');
    await family.untilPlanned('ask', 'Gran');
    await family.linger();
    const before = family.mail('Priya').length;
    family.goTo(EVE, '18:05');
    assert.match((await family.untilMail('Priya', /./, before)).text, /Milo on Wednesday/);
  });

  check('is no longer "fine" once it moves, or someone is asked', async (t) => {
    const family = await start(t);
    await dismiss(family);
    await family.setEvents([pickupOn(WED, '16:00', '16:15'), ...BOTH_OUT]);
    assert.equal((await family.problems()).length, 1);
    await family.linger();
    assert.equal((await family.notices(/Nobody is free.*16:00/)).length, 1);

    await dismiss(family);
    await answer(family, 'Jordan', 'no');
    await family.untilPlanned('ask', 'Gran');
    assert.equal((await family.problems()).length, 1);
    assert.deepEqual(await family.planned('stand_down'), []);
    family.goTo(WED, '15:50');
    await family.untilMail('Priya', LAST_CALL);
  });

  await Promise.all(cases);
});
