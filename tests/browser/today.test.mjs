import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';

import { visitDemo } from './support/delays.mjs';
import { saveRoutine, visitAs } from './support/morning.mjs';
import {
  alert,
  button,
  dialog,
  link,
  openPage,
  openSetting,
  receipt,
  section,
} from './support/page.mjs';
import { DOWNLOADS, PHOTOS, Visit } from './support/visit.mjs';
import { visitWeek } from './support/week.mjs';

const MORNING = { start: '07:15', deadline: '08:00' };

test("Today follows the household live, on home's clock, and is never frozen", async (t) => {
  const visit = await Visit.start(t, {
    at: '2026-10-20 07:20',
    address: '',
    folders: { Downloads: DOWNLOADS },
    timezoneId: 'America/New_York',
  });
  const { page } = visit;
  await saveRoutine(visit, MORNING);
  await page.getByText('Tuesday, October 20 · now 7:20 AM').waitFor();
  await section(page, 'Leaving')
    .getByText(/to spare/)
    .waitFor();
  await page.getByText('Nothing needs you').waitFor();

  await visit.ask('tidy Downloads');
  await link(section(page, 'Needs you'), /^To decide/).click();
  await page.getByText(/^Asked by .* at 7:20 AM/).waitFor();
  await button(page, 'Approve').click();
  await receipt(page, 'Done and proven').waitFor();
  await link(page, 'Today').click();
  await link(page, 'This week').click();
  await section(page, 'What Kept did').getByText(/tid/i).waitFor();

  await link(page.getByRole('main'), 'Today').click();
  await visit.server.kill();
  await alert(page, "Can't reach home, last updated").waitFor();
  assert.doesNotMatch(await page.getByRole('main').textContent(), /to spare|Nothing needs you/);
  await visit.serveAgain();
  await section(page, 'Leaving')
    .getByText(/to spare/)
    .waitFor();
});

test('on a Friday, Tomorrow has no morning, and This week has every day', async (t) => {
  const visit = await visitWeek(t, { at: '2026-10-16 12:20', address: 'today/tomorrow' });
  const { page } = visit;
  await saveRoutine(visit, { ...MORNING, days: ['mon', 'tue', 'wed', 'thu', 'fri'] });
  await page.getByText('Saturday, October 17').waitFor();
  await section(page, 'Leaving').getByText('No morning is planned for tomorrow').waitFor();
  await link(page, 'This week').click();
  await section(page, "What's on")
    .getByText(/Wed.*3:15/)
    .waitFor();
  await link(section(page, 'Needs you'), /Nobody is free/).click();
  await button(page, 'Ask Jen').waitFor();
});

test('a missed backup shows on Today, can be quietened, and its schedule stopped', async (t) => {
  const visit = await Visit.start(t, {
    at: '2026-10-21 20:45',
    args: ['--check-every', '0.2'],
    folders: { Photos: PHOTOS, Backup: {} },
  });
  const { home, page } = visit;
  await visit.ask('back up Photos');
  await button(page, 'Back up Photos every night').click();
  await button(page, 'Approve').click();
  await receipt(page, 'Done and proven').waitFor();

  renameSync(home.path('Backup'), home.path('Unplugged'));
  home.folder('Backup');
  visit.setClock('2026-10-22 07:00');
  await link(page, 'Today').click();
  await section(page, 'Needs you')
    .getByText(/not backed up/i)
    .waitFor();
  await button(page, /^Fewer of these/)
    .first()
    .click();
  await link(page, 'Preferences').click();
  await section(page, 'Tell our phones about').getByRole('switch', { checked: false }).waitFor();
  assert.equal((await home.call('set_preferences')).muted.length, 1);

  await link(page, 'Today').click();
  await button(section(page, 'On a schedule'), /^Stop/).click();
  await button(dialog(page), 'Stop').click();
  await section(page, 'On a schedule').waitFor({ state: 'detached' });
  assert.deepEqual((await home.call('get_today')).schedules, []);
});

test('quiet hours are saved, and a plain countdown reaches the kitchen at once', async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-21 07:50' });
  const { home, page } = visit;
  await saveRoutine(visit, MORNING);
  const kitchen = await visitAs(visit, { name: 'Kitchen', role: 'screen' }, '');
  await section(kitchen, 'Milo').waitFor();

  await openSetting(page, 'Preferences');
  await page.getByLabel('From', { exact: true }).fill('22:15');
  await button(page, 'Save').click();
  await button(page, 'Save').waitFor({ state: 'detached' });
  assert.equal((await home.call('set_preferences')).quiet_from, '22:15');

  await page.getByRole('switch', { name: /plain countdown/ }).click();
  await section(kitchen, 'Milo').waitFor({ state: 'detached' });
  assert.equal(await kitchen.getByRole('timer').textContent(), '10 minutes until 8:00 AM');
});

test('Today in the demo shows the story that is open, and opens none itself', async (t) => {
  const { page } = await visitDemo(t, 'morning');
  await section(page, 'How it stands').getByText('now 7:40').waitFor();
  await link(page, 'Today').click();
  await page.getByText(/ · now 7:40$/).waitFor();
  await section(page, 'Leaving').getByText('Today', { exact: true }).waitFor();

  await openPage(page, 'Week', 'Delays');
  await section(page, 'Impact Map').waitFor();
  await link(page, 'Today').click();
  await page.reload();
  await page.getByText(/ · now 16:50$/).waitFor();
  await section(page, 'Things to try').waitFor();
  assert.equal(await section(page, 'Leaving').getByText('Today', { exact: true }).count(), 0);
});
