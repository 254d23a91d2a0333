// Sentences write times and dates as the household's locale does. Data fields never change.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { draft, read } from '../support/departure.mjs';
import { loadFamily } from '../support/families.mjs';
import { backupsBy, indexOf, LATE_TRAIN, optionFor, PICKUP } from '../support/family.mjs';
import { approve, assertHas } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { eventOn, THU, TUE, Week } from '../support/week.mjs';

const WRITTEN = {
  'en-GB': { ready: '7:59', later: '8:05', pickup: '15:30', night: '1:30', day: 'Thu, 22 Oct' },
  'en-US': {
    ready: '7:59 AM',
    later: '8:05 AM',
    pickup: '3:30 PM',
    night: '1:30 AM',
    day: 'Thu, Oct 22',
  },
};

/** `text` holds exactly that time or day: with no zero before it, and no AM or PM beyond it. */
const assertWrites = (text, written) =>
  assert.match(text, new RegExp(`(?<![\\d:])${written}(?!\\d|\\s[AP]M)`));

for (const [locale, { ready, later, pickup, night, day }] of Object.entries(WRITTEN)) {
  test(`a household in ${locale}`, async (t) => {
    const [week, smtp] = await Promise.all([Week.from(t, TUE, '07:15'), startSmtp(t)]);
    assert.equal((await week.call('set_household', { locale })).locale, locale);
    const where = { locale, time_zone: 'Europe/London' };

    await t.test('the morning', async () => {
      await week.saveMorning();
      const morning = await read(week.owner);
      assertHas(morning, { ...where, finish: '07:59', deadline: '08:00' });
      assertWrites(morning.headline, ready);
      assertWrites((await week.priya.say('how are we doing')).speech, ready);
      const plan = await draft(week.owner, { deadline: '08:05' });
      assertHas(plan, where);
      assertWrites(plan.actions[0].summary, later);
      assert.equal(plan.after.routine.deadline, '08:05');
    });

    await t.test('Today, and the calendar', async () => {
      week.setTime('14:50');
      await week.setEvents([PICKUP, eventOn(THU, 'Assembly', '08:05', '09:00')]);
      const today = await week.today();
      assertHas(today, { ...where, now: '14:50', date: TUE });
      assertWrites(today.events[0].when, pickup);
      for (const written of [day, later]) assertWrites(today.events[1].when, written);
      assertWrites((await week.priya.say("what's on today")).speech, pickup);
    });

    await t.test('a delay, and the message that is sent', async () => {
      await week.connect(smtp.connection());
      await week.setContacts(backupsBy('email', (name) => `${name.toLowerCase()}@family.example`));
      await week.setEvents([PICKUP, eventOn(TUE, 'Tom: site visit', '14:00', '17:00')]);
      const context = await week.context(LATE_TRAIN);
      assertHas(context, where);
      assertHas(await week.call('find_pickup_options'), where);
      assertHas(optionFor(context, /Jordan/), { arrival: '15:00', arrival_at: `${TUE}T14:00:00Z` });
      assertHas(context.impact.nodes[1], { start: '15:30', start_at: `${TUE}T14:30:00Z` });

      const plan = await week.call('propose_recovery_plan');
      const ask = indexOf(plan, 'message', { to: 'Jordan' });
      assertWrites(plan.actions[ask].preview.text, pickup);
      await approve(week.owner, plan, ask);
      const [mail] = smtp.mailTo('jordan@family.example');
      for (const text of [mail.subject, mail.text]) assertWrites(text, pickup);
      assertHas((await week.context()).covers[0], { due: '15:30', due_at: `${TUE}T14:30:00Z` });
    });

    await t.test('a schedule', async () => {
      await week.plugIn();
      const plan = await week.call('run_task', { task: 'back up my photos every night' });
      assertWrites(plan.actions[0].summary, night);
      await approve(week.owner, plan);
      assertWrites((await week.today()).schedules[0].summary, night);
    });
  });
}

test("a loaded household speaks in its file's locale", async (t) => {
  for (const [family, leaving] of [
    ['leeds', '8:00'],
    ['chicago', '8:05 AM'],
  ]) {
    const home = Home.create(t);
    await loadFamily(home, family, '2027-01-10 18:00');
    assertWrites((await home.call('get_today', { view: 'tomorrow' })).speech, leaving);
  }
});

test("until one is set, the locale is the process's, or en-US", async (t) => {
  const home = Home.create(t);
  const localeUnder = async (env) => (await home.call('get_household', {}, { env })).locale;
  assert.equal(await localeUnder({}), 'en-US');
  assert.equal(await localeUnder({ LANG: 'C.UTF-8' }), 'en-US');
  assert.equal(await localeUnder({ LANG: 'en_GB.UTF-8' }), 'en-GB');

  const refused = await home.call('set_household', { locale: 'not a locale' }, { code: 2 });
  assert.equal(refused.place, 'locale');
  await home.call('set_household', { locale: 'en-NZ' });
  assertHas(await home.call('set_household', { cars: 2 }), { locale: 'en-NZ', cars: 2 });
  assert.equal(await localeUnder({ LANG: 'en_GB.UTF-8' }), 'en-NZ');
});
