// One picture of the week: people's days, runs and problems, from calendars and from what is said.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Ahead, BOTH_OUT, EVE, GAP, meetingOn, pickupOn } from '../support/ahead.mjs';
import { affected, backupsBy, optionFor } from '../support/family.mjs';
import { assertHas } from '../support/household.mjs';
import { vcalendar, vevent } from '../support/ical.mjs';
import { person } from '../support/people.mjs';
import { startSite } from '../support/site.mjs';
import { until } from '../support/until.mjs';
import { allDay, eventOn, FRI, MON, SAT, THU, TUE, WED } from '../support/week.mjs';

const byText = backupsBy('sms', (name) => `+4477009001${name.length}0`);

/** Connects a calendar file. `more` is the rest of the connection, and `head` its own lines. */
function connectFile(family, name, events, more = {}, head = []) {
  const folder = family.home.folder('Calendars', { [`${name}.ics`]: vcalendar([head, ...events]) });
  return family.connect({ kind: 'ics_file', name, url: `${folder}/${name}.ics`, ...more });
}

test('the calendar, as families write it', async (t) => {
  const family = await Ahead.with(t, EVE, '10:00', GAP);
  const gaps = async () => (await family.problems()).map(({ kind, date }) => `${kind} ${date}`);
  const WEDNESDAY = [`nobody_free ${WED}`];

  await t.test('shows on Sunday that nobody can do Wednesday, and why', async () => {
    const { problems, days, speech } = await family.call('get_week');
    assert.deepEqual(await gaps(), WEDNESDAY);
    assert.match(problems[0].text, /Priya has.*board meeting.*Tom is away/);
    assert.match(speech, /Wednesday at 15:30/);
    assert.deepEqual(
      days.filter(({ people }) => people.Tom === 'away').map(({ date }) => date),
      [WED],
    );
    assert.deepEqual((await family.home.json(['week'])).problems, problems);
    await family.untilShown(/Nobody is free to pick up Milo/);
  });

  for (const [what, meeting] of Object.entries({
    cancelled: eventOn(WED, "Priya's review", '15:00', '16:00', 'STATUS:CANCELLED'),
    free: eventOn(WED, "Priya's review", '15:00', '16:00', 'TRANSP:TRANSPARENT'),
    'titled as cancelled': eventOn(WED, "Canceled: Priya's review", '15:00', '16:00'),
  })) {
    await t.test(`an event that is ${what} takes nobody's time`, async () => {
      await family.setEvents([pickupOn(WED), BOTH_OUT[0], meeting]);
      assert.deepEqual(await gaps(), []);
    });
  }

  await t.test('nor does one that its owner declined', async (t) => {
    await family.setEvents([pickupOn(WED), BOTH_OUT[0]]);
    const invited = (answer) =>
      eventOn(
        ...[WED, 'Budget review', '14:45', '16:00', 'ORGANIZER:mailto:ivo@work.example'],
        `ATTENDEE;CN=Priya;PARTSTAT=${answer}:mailto:priya@family.example`,
        `ATTENDEE;CN=Ivo;PARTSTAT=${answer === 'DECLINED' ? 'ACCEPTED' : 'DECLINED'}:mailto:ivo@work.example`,
      );
    for (const [answer, expected] of Object.entries({ DECLINED: [], ACCEPTED: WEDNESDAY })) {
      await t.test(answer, async (t) => {
        const head = ['X-WR-CALNAME:priya@family.example'];
        const { id } = await connectFile(family, answer, [invited(answer)], {}, head);
        t.after(() => family.post('connections/remove', { id }));
        assert.deepEqual(await gaps(), expected);
      });
    }
  });

  await t.test('"Canceled: Pick up Milo" is no run', async () => {
    await family.setEvents([eventOn(WED, 'Canceled: Pick up Milo', '15:30', '15:45'), ...BOTH_OUT]);
    assert.deepEqual([(await family.day(WED)).runs, await gaps()], [[], []]);
  });

  await t.test('"P/U kids" is a pickup, with no rule', async () => {
    await family.setEvents([eventOn(WED, 'P/U kids', '15:30', '15:45'), ...BOTH_OUT]);
    // The official client's checks of speech would take the title for a path.
    const { days, problems } = await family.priya.tap('get_week', { date: WED, days: 1 });
    assertHas(days[0].runs[0], { kind: 'fetch', problem_id: problems[0].problem_id });
  });

  await t.test('taking and fetching may be different people', async () => {
    await family.setEvents([
      eventOn(THU, 'Milo judo (Tom drops, Priya collects)', '17:00', '18:00'),
    ]);
    const { runs } = await family.day(THU);
    assert.deepEqual(
      runs.map(({ kind, who, status }) => `${kind} ${who} ${status}`),
      ['take Tom named', 'fetch Priya named'],
    );
  });

  await t.test('the time to get there counts', async () => {
    for (const [end, expected] of [
      ['14:55', []],
      ['15:20', WEDNESDAY],
    ]) {
      const meeting = eventOn(WED, "Priya's review", '14:00', end, 'LOCATION:Office');
      await family.setEvents([pickupOn(WED), BOTH_OUT[0], meeting]);
      assert.deepEqual(await gaps(), expected, end);
    }
  });

  await t.test('two runs at once need two cars', async () => {
    const nora = eventOn(WED, 'Pick up Nora', '15:30', '15:45', 'LOCATION:Pool');
    await family.setEvents([pickupOn(WED), nora]);
    await family.call('set_household', { cars: 2 });
    assert.deepEqual(await gaps(), []);
    await family.call('set_household', { cars: 1 });
    assert.match((await family.problems())[0].text, /no car/);
  });

  await t.test('two events of one person clash, on any date that is asked for', async () => {
    const date = '2027-02-10';
    await family.setEvents([
      meetingOn(date, 'Tom'),
      eventOn(date, 'Tom dentist', '15:00', '16:00'),
    ]);
    assert.deepEqual(await gaps(), []);
    assertHas((await family.problems({ date }))[0], { kind: 'clash', date, people: ['Tom'] });
  });

  await t.test("alternate weeks at the other parent's home", async () => {
    const atDads = vevent(
      ...['custody', "SUMMARY:Milo at Dad's", 'RRULE:FREQ=WEEKLY;INTERVAL=2'],
      ...['DTSTART;VALUE=DATE:20261019', 'DTEND;VALUE=DATE:20261026'],
    );
    const weekly = (event) => [...event.slice(0, -1), 'RRULE:FREQ=WEEKLY', 'END:VEVENT'];
    await family.setEvents([atDads, ...GAP.map(weekly)]);
    const { days, problems } = await family.call('get_week', { date: MON, days: 28 });
    assert.deepEqual(
      [2, 9, 16, 23].map((day) => `${days[day].people.Milo} ${days[day].people.Nora}`),
      ['away usual', 'usual usual', 'away usual', 'usual usual'],
    );
    assert.deepEqual(
      problems.map(({ date }) => date),
      ['2026-10-28', '2026-11-11'],
    );
  });

  await t.test("one school's closure concerns its own child", async (t) => {
    await family.setEvents([]);
    const closed = [allDay('MLK Day - No Classes', MON, TUE)];
    const { id } = await connectFile(family, 'Elm', closed, { school: true, people: ['Milo'] });
    t.after(() => family.post('connections/remove', { id }));
    assertHas((await family.day(MON)).people, { Milo: 'no_school', Nora: 'usual' });
    await family.saveMorning();
    assertHas(await family.call('read_departure', { date: MON }), { has_morning: true });
  });

  await t.test('a calendar that is removed while it is being read leaves nothing', async (t) => {
    let held;
    const text = vcalendar([meetingOn(FRI, 'Tom')]);
    const site = await startSite(t, (_, response) =>
      held ? held.push(response) : response.end(text),
    );
    const { id } = await family.connect({ kind: 'ics_feed', name: 'Work', url: site.url });
    held = [];
    await until('a read', () => held.length > 0);
    const removal = family.post('connections/remove', { id });
    await until('the removal', async () => !(await family.connection('Work')));
    for (const response of held) response.end(text);
    await removal;
    await family.linger();
    assert.deepEqual((await family.day(FRI)).events, []);
  });

  await t.test('a calendar that is saved twice counts once, and Today says so', async (t) => {
    await family.setEvents(GAP);
    await family.setContacts(byText);
    const { id } = await connectFile(family, 'Again', GAP);
    t.after(() => family.post('connections/remove', { id }));
    assert.deepEqual(await gaps(), WEDNESDAY);
    const { actions } = await family.call('draft_cover', { date: WED });
    assert.equal(actions.filter(({ action }) => action === 'message').length, 1);
    await family.untilShown(/counts once/);
  });
});

test('a title that Kept is unsure of', async (t) => {
  const odd = (date) => eventOn(date, 'Pick up Ziggy', '15:30', '15:45');
  const family = await Ahead.with(t, EVE, '10:00', [odd(WED), odd(FRI), ...BOTH_OUT]);
  const questions = async () => (await family.call('get_week')).questions;
  const [question, ...others] = await questions();
  const teach = (sense) =>
    family.agree('draft_week', { readings: [{ event: question.event_id, sense }] });

  await t.test('is asked about once', () => {
    assert.match(question.question, /^Is “Pick up Ziggy” a pickup\?$/);
    assert.deepEqual(others, []);
  });

  await t.test('is remembered, for new events and over a restart', async () => {
    await teach(question.if_no);
    await family.restart();
    await family.setEvents([odd(WED), odd(THU), ...BOTH_OUT]);
    assert.deepEqual([await questions(), await family.problems()], [[], []]);
    assertHas((await family.day(THU)).events[0], { is_taught: true, sense: question.if_no });
  });

  await t.test('can be corrected, and the correction undone', async () => {
    const plan = await teach(question.if_yes);
    assert.equal((await family.problems()).length, 1);
    await family.undo(plan);
    assert.deepEqual([await questions(), await family.problems()], [[], []]);
  });

  await t.test('and so can one that Kept was sure of', async () => {
    await family.agree('draft_week', { readings: [{ event: 'Tom in Denver', sense: 'nothing' }] });
    assert.equal((await family.day(WED)).people.Tom, 'usual');
  });
});

test('what is said of the week', async (t) => {
  const events = [MON, TUE, WED, THU, FRI].map((date) => pickupOn(date));
  const family = await Ahead.with(t, MON, '07:00', events);
  await family.setContacts([...byText, { name: 'Tom', via: 'sms', address: '+447700900777' }]);
  const { member_id } = await person(family.owner, 'Tom');
  await family.call('update_member', { member_id, also: ['Dad'] });
  const statesOf = async (name) =>
    (await family.call('get_week', { days: 5 })).days.map(({ people }) => people[name]).join(' ');

  /** Says something and then yes, and waits for it to be done. */
  async function confirm(phone, words) {
    await phone.say(words, /Shall I\?$/);
    const reply = await phone.say('yes');
    await family.owner.settled(reply);
  }

  await t.test('"Nora is sick" concerns her alone, that day', async () => {
    await confirm(family.priya, 'Nora is sick');
    assert.equal(await statesOf('Nora'), 'sick usual usual usual usual');
    assert.equal(await statesOf('Milo'), 'usual usual usual usual usual');
  });

  await t.test('"I\'m in Denver Tuesday through Thursday", and back early', async () => {
    await confirm(family.tom, "I'm in Denver Tuesday through Thursday");
    assert.equal(await statesOf('Tom'), 'usual away away away usual');
    await family.agree('draft_week', { days: [{ who: ['Dad'], state: 'usual', from: THU }] });
    assert.equal(await statesOf('Tom'), 'usual away away usual usual');
  });

  await t.test('"two hour delay tomorrow"', async () => {
    await confirm(family.priya, 'two hour delay tomorrow');
    assert.equal(await statesOf('Milo'), 'usual late_start usual usual usual');
  });

  await t.test('"I can\'t do pickup Wednesday", and "ask Gran"', async () => {
    await confirm(family.priya, "I can't do pickup Wednesday");
    await family.priya.say('check the week', /obody is free/);
    await family.untilPlanned('ask');
    await confirm(family.priya, 'ask Gran to do pickup on Wednesday');
    await family.untilRun(WED, { status: 'asked' });
  });

  await t.test('"Tom will do pickup Friday"', async () => {
    await confirm(family.priya, 'Tom will do pickup Friday');
    await family.priya.say("who's picking up on Friday?", /^Tom is down/);
  });

  await t.test('"tell Dad that" shows the message first', async () => {
    await family.priya.say('tell Dad that dinner is at six', /Tom.*Dinner is at six.*Shall I/);
  });
});

test('a delay is one more fact', async (t) => {
  const family = await Ahead.with(t, TUE, '14:50', [pickupOn(TUE)]);
  await family.setContacts(byText);
  const lateBy = (delay_minutes, who) => ({ kind: 'commute_delay', who, delay_minutes });
  const recommended = ({ options }) => options.find((option) => option.recommended)?.label;
  const clear = async (...names) => {
    for (const who of names) await family.context({ clear: true, who });
  };

  await t.test('the other adult is the first option', async () => {
    assert.match(recommended(await family.context(lateBy(25, 'Priya'))), /Tom/);
  });

  await t.test('two late adults make one question, and each ends their own delay', async () => {
    await family.call('propose_recovery_plan');
    const both = await family.tom.tap('prepare_recovery_context', lateBy(40, 'Tom'));
    assert.equal(both.disruptions.length, 2);
    assert.match(recommended(both), /Jordan/);
    for (const phone of [family.tom, family.priya]) await phone.tap('propose_recovery_plan');
    assert.equal((await family.planned('ask')).length, 1);
    assert.equal((await family.waiting()).length, 1);

    const { disruptions } = await family.priya.tap('prepare_recovery_context', { clear: true });
    assert.deepEqual(
      disruptions.map(({ who }) => who),
      ['Tom'],
    );
    await clear('Tom');
  });

  for (const request of ["I'm stuck until 5:15", "I can't make it"]) {
    await t.test(`"${request}" needs no minutes`, async () => {
      assert.deepEqual(affected(await family.context({ request })), ['Pick up Milo']);
      await clear('Priya');
    });
  }

  await t.test('the pickup comes first, though "Busy" covers it already', async (t) => {
    await family.setEvents([pickupOn(TUE), meetingOn(TUE, 'Tom')]);
    const busy = [eventOn(TUE, 'Busy', '15:00', '16:00')];
    const { id } = await connectFile(family, 'Work', busy, { people: ['Priya'] });
    t.after(() => family.post('connections/remove', { id }));
    const context = await family.context(lateBy(40, 'Priya'));
    assert.equal(affected(context)[0], 'Pick up Milo');
    assert.equal(optionFor(context, /Jordan/).recommended, true);
    await clear('Priya');
  });

  await t.test("a sick child's sibling is still fetched", async () => {
    await family.setEvents([eventOn(TUE, 'Pick up kids', '15:30', '15:45', 'LOCATION:School')]);
    await family.agree('draft_week', { days: [{ who: ['Milo'], state: 'sick' }] });
    assert.deepEqual(affected(await family.context(lateBy(45, 'Priya'))), ['Pick up kids']);
    const { runs } = await family.day(TUE);
    assert.deepEqual(runs.find(({ kind }) => kind === 'fetch').children, ['Nora']);
    await clear('Priya');
  });

  await t.test('an event three days ahead can be named by its id', async () => {
    await family.setEvents([meetingOn(FRI, 'Priya'), eventOn(FRI, 'Dinner', '17:00', '18:00')]);
    const { event_id: event } = await family.event("Priya's board meeting", { date: FRI });
    const context = await family.context({ kind: 'meeting_overrun', event, delay_minutes: 60 });
    assert.deepEqual(affected(context), ['Dinner']);
    await family.call('find_alternatives', { event });
    await clear('Priya');
  });
});

test('Today shows the days that are asked for', async (t) => {
  const events = [eventOn(FRI, 'Choir', '18:00', '19:00'), eventOn(SAT, 'Fair', '10:00', '12:00')];
  const family = await Ahead.with(t, THU, '07:30', events);
  await family.saveMorning();
  const titles = ({ events }) => events.map(({ title }) => title);

  assert.deepEqual(titles(await family.today('week')), ['Choir', 'Fair']);
  assertHas((await family.today('tomorrow')).departure, { date: FRI });
  family.goTo(FRI, '12:00');
  const saturday = await family.today('tomorrow');
  assert.deepEqual([titles(saturday), saturday.departure], [['Fair'], undefined]);

  await t.test('with times as the household writes them', async () => {
    await family.call('set_household', { locale: 'en-US' });
    await family.setEvents([pickupOn(SAT), meetingOn(SAT, 'Priya'), meetingOn(SAT, 'Tom')]);
    assert.match((await family.problems())[0].text, /3:30\sPM.*2:45\sPM/);
    assert.match((await family.run(SAT)).when, /3:30\sPM/);
  });
});
