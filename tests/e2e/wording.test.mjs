// Sentences are made from values, so the family's own words come through whole.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { draft, report, serveDemo, SLIP } from '../support/departure.mjs';
import { eventToday, Family } from '../support/family.mjs';
import { assertHas } from '../support/household.mjs';
import { vcalendar } from '../support/ical.mjs';
import { startSite } from '../support/site.mjs';
import { TUE, Week } from '../support/week.mjs';

test('a title with a full stop in it is said whole', async (t) => {
  const week = await Week.from(t, TUE, '14:50');
  await week.setContacts([{ name: 'All', via: 'sms', address: '+447700900999', everyone: true }]);
  for (const title of ['Appt. with dentist', 'Yr. six play']) {
    await week.context({ clear: true });
    await week.setEvents([eventToday(title.slice(0, 2), title, '15:00', '16:00')]);
    const { speech } = await week.priya.say("I'm 25 minutes late");
    assert.ok(speech.includes(`late; that puts ${title} at risk.`), speech);
    const summary = (await week.today()).speech;
    assert.ok(summary.includes(`puts ${title} at risk`), summary);
  }
});

test('each calendar that fails has its own time', async (t) => {
  const family = await Family.serve(t, { time: '09:00' });
  const down = new Set(['/club']);
  const site = await startSite(t, ({ url }, response) =>
    down.has(url) ? response.writeHead(503).end() : response.end(vcalendar([])),
  );
  for (const name of ['Club', 'School', 'Work'])
    await family.connect({ kind: 'ics_feed', name, url: `${site.url}/${name.toLowerCase()}` });
  for (const [path, time] of [
    ['/school', '10:15'],
    ['/work', '11:30'],
  ]) {
    down.add(path);
    family.setTime(time);
    await family.post('connections/sync');
  }
  const { attention } = await family.call('get_today');
  const about = (name) => attention.find(({ text }) => text.includes(name)).text;
  assert.match(about('School'), /as of 9:00 AM today\.$/);
  assert.match(about('Work'), /as of 10:15 AM today\.$/);
  assert.match(about('Club'), /missing|never/);
  assert.doesNotMatch(about('Club'), /as of/);
});

test('a name keeps its capital wherever it falls', async (t) => {
  const { demo } = await serveDemo(t);
  const plan = await draft(demo, { blocks: [{ resource: 'alex', from: '07:41', to: '07:43' }] });
  const { attention } = await demo.call('get_today');
  const waiting = attention.find(({ plan_id }) => plan_id === plan.plan_id).text;
  assert.match(waiting, /Alex is busy/);
  for (const text of [plan.speech, (await demo.call('list_plans')).speech])
    assert.doesNotMatch(text, /\balex\b/);

  await demo.call('prepare_recovery_context');
  assert.match((await demo.call('get_today')).speech, /Sam is running/);
});

test('what changed, and what is asked, are fields', async (t) => {
  await t.test('of a draft', async (t) => {
    const { demo } = await serveDemo(t);
    const { changed } = await draft(demo, SLIP);
    assert.deepEqual(
      changed.flatMap(({ task }) => task ?? []),
      SLIP.done,
    );
    assertHas(
      changed.find(({ resource }) => resource),
      SLIP.blocks[0],
    );
  });

  await t.test('of a morning with tasks that nobody reported', async (t) => {
    const week = await Week.from(t, TUE, '07:20');
    await week.saveMorning();
    const { asks } = await report(week.owner, { done: ['lunches'] });
    assert.deepEqual(asks, { about: 'progress', tasks: ['teeth'] });
    assert.equal((await report(week.owner, { done: ['teeth'] })).asks, undefined);
  });
});
