// The week's delays, with real ntfy, CalDAV and mail servers.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { indexOf, PICKUP, SCHOOL_PHONE, TOM_BUSY } from '../support/family.mjs';
import { approve, assertVerdict, proven, statusOf, yesTo } from '../support/household.mjs';
import { vcalendar } from '../support/ical.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startRadicale } from '../support/peers/radicale.mjs';
import { startProxy } from '../support/proxy.mjs';
import { startSite } from '../support/site.mjs';
import { until } from '../support/until.mjs';
import { eventOn, FRI, SAT, SUN, THU, TUE, Week } from '../support/week.mjs';

test('Tuesday 14:50, Priya is late and away from home', needsNtfy, async (t) => {
  const ntfy = await startNtfy(t);

  async function trainIsLate(t, through) {
    const week = await Week.from(t, TUE, '14:50');
    await week.pairPhones(ntfy, through);
    await week.setEvents([PICKUP, TOM_BUSY]);
    await week.text('Priya', "train's 25 minutes late");
    return { week, offer: await week.untilPush('Priya', /./) };
  }

  await t.test('she approves by replying, and Gran covers when Jordan is silent', async (t) => {
    const { week, offer } = await trainIsLate(t);
    await week.call('approve_fallbacks', { contacts: ['Jordan', 'Gran'] });
    assert.match(offer.message, /Pick up Milo at risk.*Jordan/s);
    assert.doesNotMatch(offer.message, /https?:/);
    const { options } = await week.context();
    assert.match(options.map(({ label }) => label).join(), /Jordan.*Gran/);

    week.setTime('14:55');
    await week.text('Priya', /reply "(yes \w+)"/.exec(offer.message)[1]);
    const question = await week.untilPush('Jordan', /./);
    assert.ok(offer.message.includes(question.message), 'she saw the exact message');
    const asked = await week.untilReceipts('message', 1);
    assertVerdict(asked, 'done-unverified');
    assert.equal(asked.approval.route, 'phone');
    assert.match(asked.approval.by, /Priya/);
    assert.match((await week.untilCover('asked')).summary, /no answer; pickup not covered/);
    await week.tom.say('what do I need to know', /not covered/);

    week.setTime('15:02');
    const toGran = await week.untilPush('Gran', /./);
    week.setTime('15:04');
    await ntfy.tap(toGran, "I'll do it");
    await week.untilPush('Jordan', /covered/, 0);
    week.setTime('15:12');
    await ntfy.tap(question, "I'll do it");
    await week.linger();
    assert.match((await week.untilCover('covered')).summary, /Gran/);

    week.setTime('15:35');
    await week.priya.say('Gran has him', /on your word/);
    await week.untilCover('collected');
    week.goTo(SUN, '20:00');
    await week.tom.say('What have you done this week?', /1 pickup covered by Gran/);
  });

  await t.test('if she never approves, both are still told at 15:10', async (t) => {
    const { week } = await trainIsLate(t);
    week.setTime('15:09');
    await week.linger();
    assert.deepEqual(await week.pushes('Tom'), []);
    week.setTime('15:10');
    for (const adult of ['Priya', 'Tom'])
      await week.untilPush(adult, new RegExp(SCHOOL_PHONE.slice(1)));
  });

  await t.test('a child still waits when the slot has ended, whatever it is called', async (t) => {
    const week = await Week.from(t, TUE, '15:46');
    await week.pairPhones(ntfy);
    await week.setEvents([eventOn(TUE, 'Get Milo from school', '15:30', '15:45'), TOM_BUSY]);
    await week.priya.say("I'm forty minutes late for pickup", /at risk.*Jordan could be there/);
  });

  await t.test(
    "with no fallback she is asked, and at 15:10 both get the school's number",
    async (t) => {
      const proxy = await startProxy(t, ntfy);
      const { week, offer } = await trainIsLate(t, proxy);
      week.setTime('14:55');
      await ntfy.tap(offer, 'Approve');
      await week.untilCover('asked');
      week.setTime('15:02');
      assert.ok((await week.untilPush('Priya', /not covered.*Gran/s)).actions);
      assert.deepEqual(await week.pushes('Gran'), []);

      // The alarm outlasts a short break in the connection.
      await proxy.whileUnplugged(async () => {
        week.setTime('15:10');
        await week.until('the alarm', ({ notices }) => /Nobody/.test(JSON.stringify(notices)));
        await week.linger();
      });
      for (const adult of ['Priya', 'Tom'])
        await week.untilPush(adult, new RegExp(SCHOOL_PHONE.slice(1)));
    },
  );
});

test('Thursday 17:10, two adults and one decision', needsNtfy, async (t) => {
  const [ntfy, radicale] = await Promise.all([startNtfy(t), startRadicale(t)]);
  const meeting = eventOn(THU, "Tom's meeting", '16:30', '17:30', 'LOCATION:Office');
  const dinner = (...lines) => eventOn(THU, 'Dinner', '18:00', '19:00', ...lines);

  async function runningOver(t, { isReadOnly } = {}) {
    const week = await Week.from(t, THU, '17:10');
    await week.pairPhones(ntfy);
    const calendar = await radicale.newCalendar({
      meeting: vcalendar([meeting]),
      dinner: vcalendar([dinner()]),
    });
    if (isReadOnly) await week.setEvents([meeting, dinner()]);
    else await week.connect(calendar.connection());
    const reply = await week.tom.say("Meeting's running over by forty minutes.", /Dinner/);
    const [plan] = await week.waiting();
    return { week, calendar, plan, reply };
  }

  await t.test('both approve at once: one change, and one message', async (t) => {
    const { week, calendar, plan } = await runningOver(t);
    assert.ok((await week.tom.say('yes', /^Which one/)).asks);
    for (const kind of ['calendar_change', 'message']) {
      const yes = yesTo(plan, indexOf(plan, kind));
      const taps = [week.priya, week.tom].map(({ wire }) =>
        wire.tool('execute_approved_action', yes),
      );
      const results = await Promise.all(taps);
      const first = results.findIndex(({ isError }) => !isError);
      assert.equal(results[1 - first].isError, true);
      assert.match(results[1 - first].content[0].text, first === 0 ? /Priya/ : /Tom/);
      await week.owner.settled(results[first].structuredContent);
    }
    proven(await week.untilReceipts('calendar_change', 1));
    assertVerdict(await week.untilReceipts('message', 1), 'done-unverified');
    assert.match((await calendar.get('dinner')).text, /DTSTART[^:]*:20261022T1[78]2500/);
    assert.equal((await week.pushes('Family')).length, 1);

    week.setTime('17:20');
    await week.tom.say('undo that', /correct/i);
  });

  await t.test('"which one?" is answered in words', async (t) => {
    const { week, plan } = await runningOver(t);
    await week.tom.say('yes', /^Which one/);
    await week.tom.say('the first one');
    proven(await week.untilReceipts('calendar_change', 1));
    assert.equal(await statusOf(week.owner, plan, indexOf(plan, 'message')), 'proposed');
  });

  await t.test('a read-only calendar is not moved, and Kept says so', async (t) => {
    const { week, plan, reply } = await runningOver(t, { isReadOnly: true });
    assert.ok(plan.actions.every(({ action }) => action === 'message'));
    assert.match(JSON.stringify((await week.context()).options), /read-only/);
    assert.match(reply.speech, /can't (move|change)|read-only/);
  });

  await t.test('an edit, or the time passing, makes it lapse', async (t) => {
    const { week, calendar, plan } = await runningOver(t);
    await calendar.put('dinner', vcalendar([dinner('DESCRIPTION:Now with Gran')]));
    await week.untilStatus('stale', plan, indexOf(plan, 'calendar_change'));
    week.setTime('21:00');
    await week.untilStatus('stale', plan, indexOf(plan, 'message'));
    await week.tom.say('yes', /Nothing is waiting/);
    assert.match((await calendar.get('dinner')).text, /T180000/);
  });
});

test('Friday 21:00, too many notifications', needsNtfy, async (t) => {
  const week = await Week.from(t, FRI, '12:00');
  await week.pairPhones(await startNtfy(t));
  let isDown = false;
  const feed = await startSite(t, (_, response) =>
    isDown
      ? response.writeHead(503).end()
      : response.end(vcalendar([eventOn(SAT, 'Swimming', '09:00', '10:00')])),
  );
  await week.connect({ kind: 'ics_feed', name: 'School', url: `${feed.url}/school.ics` });
  const lands = (time) =>
    week.setEvents([
      eventOn(FRI, "Tom's flight", '21:30', time),
      eventOn(FRI, "Tom's call with Sydney", '23:00', '23:30'),
    ]);
  await lands('22:30');
  isDown = true;
  await week.untilShown(/can't reach School/);
  week.setTime('21:00');

  await t.test('three slips of a flight make one alert, which is kept up to date', async () => {
    for (const [time, late] of [
      ['23:05', /35 minutes/],
      ['23:10', /40 minutes/],
      ['23:20', /50 minutes/],
    ]) {
      await lands(time);
      await week.untilShown(late);
      await week.untilPush('Tom', /flight/);
    }
    const alert = await week.untilPush('Priya', /flight/);
    await week.linger();
    assert.equal((await week.pushes('Priya')).length, 1);
    assert.doesNotMatch(alert.message, /rebooked/i);
  });

  await t.test('its button still works, or brings the plan as it now stands', async () => {
    await week.ntfy.tap(await week.untilPush('Tom', /flight/), 'Approve');
    const answer = await week.untilPush('Tom', /./, 1);
    assert.ok(answer.actions || (await week.pushes('Family')).length === 1, answer.message);
  });

  await t.test('tomorrow is told as of noon', async () => {
    await week.priya.say("What's on tomorrow?", /Swimming.*as of 12:00/);
    const { speech } = await week.priya.say("what's on Sunday", /as of 12:00/);
    assert.doesNotMatch(speech, /nothing on/i);
  });

  await t.test('"fewer of these" stops that kind', async () => {
    const { attention } = await week.priya.tap('get_today');
    const { notice_kind: kind } = attention.find(({ notice_kind }) => notice_kind) ?? {};
    assert.equal(kind, 'delay', JSON.stringify(attention));
    await week.priya.tap('set_preferences', { muted: [kind] });
    week.goTo(SAT, '08:00');
    for (const end of ['10:00', '11:30']) {
      await week.setEvents([
        eventOn(SAT, "Tom's flight", '09:00', end),
        eventOn(SAT, "Tom's brunch", '10:30', '11:30'),
      ]);
      await week.linger();
    }
    await week.untilShown(/brunch/);
    const pushed = (await week.pushes('Priya')).map(({ title, message }) => `${title}: ${message}`);
    assert.equal(pushed.length, 1, pushed.join('\n'));
  });
});

test(
  'pushes wait out the night, stop at three a day, and never tell of success',
  needsNtfy,
  async (t) => {
    const week = await Week.from(t, FRI, '21:30');
    await week.pairPhones(await startNtfy(t));
    await week.plugIn();
    proven(await week.owner.settled(await week.tom.say('back up my photos')));
    const tablet = await week.browser('Kitchen');
    for (const name of ['Attic', 'Bills', 'Comics', 'Drawings']) {
      await week.grant(name, { 'one.pdf': name });
      await tablet.say(`tidy ${name}`, /asked a grown-up/);
    }
    week.goTo(SAT, '06:29');
    await week.linger();
    assert.deepEqual(await week.pushes('Tom'), []);

    const [declined] = await week.waiting();
    await week.call('execute_approved_action', { ...yesTo(declined), approved: false });
    await week.grant('Essays', { 'one.pdf': 'Essays' });
    await tablet.say('tidy Essays');
    await week.linger();
    week.setTime('06:30');
    await until('three pushes', async () => (await week.pushes('Tom')).length >= 3);
    proven(await approve(week.owner, (await week.waiting())[0]));
    await week.linger();
    const pushes = await week.pushes('Tom');
    assert.equal(pushes.length, 3);
    assert.ok(!pushes.some(({ message }) => message.includes(declined.task)));
  },
);
