import assert from 'node:assert/strict';
import { test } from 'node:test';

import { saveRoutine } from './support/morning.mjs';
import {
  alert,
  button,
  dialog,
  heading,
  link,
  openSetting,
  refusalBeside,
  section,
} from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

const group = (page, name) => page.getByRole('group', { name, exact: true });
const field = (within, label) => within.getByLabel(label, { exact: true });

test('a family makes a template its own on a phone, and sees its plan', async (t) => {
  const { home, page } = await Visit.start(t, PHONE);
  await link(page, 'Morning').tap();
  await link(page, 'Set up your morning').tap();
  await button(page, 'Use School morning').tap();
  for (const [index, name] of ['Priya', 'Tom', 'Nora'].entries())
    await field(page, `Person ${index + 1}`).fill(name);
  await button(page, 'Add a person').tap();
  await field(dialog(page), 'Name').fill('Milo');
  await field(page, 'Start with').selectOption('The same tasks as Nora');
  await button(dialog(page), 'Add').tap();
  await field(page, 'Leave at').fill('08:10');
  await field(page, 'Fri').uncheck();

  await button(page, 'Add a task for Milo').tap();
  await page.keyboard.type('Feed the cat');
  await button(page, 'More about Feed the cat (Milo)').tap();
  await field(page, 'Make it wait for').selectOption('Get dressed (Milo)');
  await field(group(page, 'Someone else may do it'), 'Tom').check();
  await button(page, 'OK').tap();

  await page.reload();
  await button(page, 'Preview and save').tap();
  await dialog(page).getByRole('list', { name: 'Milo' }).getByText('Feed the cat').waitFor();
  assert.deepEqual((await home.call('get_routines')).routines, []);
  await button(dialog(page), 'Save').tap();
  await heading(page, 'The plan').waitFor();

  const { routines, time_zone } = await home.call('get_routines');
  const [{ people, days, deadline, tasks }] = routines;
  const milos = (label) => tasks.find((task) => task.label === label && task.uses[0] === 'Milo');
  assert.equal(time_zone, 'Europe/London');
  assert.equal(deadline, '08:10');
  assert.deepEqual(people, ['Priya', 'Tom', 'Nora', 'Milo']);
  assert.deepEqual(days, ['mon', 'tue', 'wed', 'thu']);
  assert.deepEqual(milos('Wash and teeth').uses, ['Milo', 'bathroom']);
  assert.deepEqual(milos('Wash and teeth').after, [milos('Breakfast').id]);
  assert.deepEqual(milos('Feed the cat').after, [milos('Get dressed').id]);
  assert.deepEqual(milos('Feed the cat').others, ['Tom']);
});

test('a refusal appears beside its task in family words, and loses no typing', async (t) => {
  const visit = await Visit.start(t);
  const { home, page } = visit;
  await saveRoutine(visit);
  const before = (await home.call('get_routines')).routines;
  await openSetting(page, 'Routine');
  await button(page, 'Edit School morning').click();
  await field(page, 'Call this routine').fill('Term time');

  const wash = group(page, 'Wash (Nora)');
  await field(wash, 'Minutes').fill('0');
  await button(page, 'Preview and save').click();
  await alert(wash, 'Minutes: This must be from 1 to 180.').waitFor();
  await field(wash, 'Minutes').fill('8');

  await button(page, 'More about Get dressed (Milo)').click();
  await field(page, 'Make it wait for').selectOption('Breakfast (Milo)');
  await button(page, 'OK').click();
  await button(page, 'Preview and save').click();
  assert.match(
    await refusalBeside(page, 'Make it wait for'),
    /^“Get dressed”.* waiting for itself/,
  );
  await button(page, 'OK').click();
  assert.deepEqual((await home.call('get_routines')).routines, before);

  await button(page, 'More about Get dressed (Milo)').click();
  await button(page, 'Remove task').click();
  await button(page, 'Preview and save').click();
  await button(dialog(page), 'Save').click();
  await heading(page, 'The plan').waitFor();
  const { routines, time_zone } = await home.call('get_routines');
  assert.deepEqual(
    routines.map(({ name, tasks }) => [name, tasks.map(({ minutes }) => minutes)]),
    [['Term time', [15, 8, 5]]],
  );
  assert.match(time_zone, /UTC$/, 'a device in another zone does not move the household');
});

test('days off are added, shown with their year and removed', async (t) => {
  const visit = await Visit.start(t);
  const { home, page } = visit;
  await saveRoutine(visit);
  await openSetting(page, 'Routine');
  await button(page, 'Add days off').click();
  await page.getByLabel('First day').fill('2020-10-26');
  await button(dialog(page), 'Add').click();
  assert.match(await refusalBeside(page, 'First day'), /Check the year/);
  await page.getByLabel('First day').fill('2099-10-26');
  await page.getByLabel('Last day').fill('2099-10-30');
  await button(dialog(page), 'Add').click();
  await button(dialog(page), 'Save').click();
  await button(section(page, 'Days off'), /^Remove .*26, 2099 to .*30, 2099$/).click();
  await button(dialog(page), 'Save').click();
  await section(page, 'Days off').getByText('None.').waitFor();
  assert.deepEqual((await home.call('get_routines')).days_off, []);
});

test('an older form never overwrites a newer save, which can be loaded', async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 06:00', address: 'routine', ...PHONE });
  const { home, page } = visit;
  const saved = async () => (await home.call('get_routines')).routines[0];
  await saveRoutine(visit, { start: '07:15', deadline: '08:00' });
  await button(page, 'Edit School morning').click();
  await field(page, 'Start at').fill('07:00');

  await saveRoutine(visit, { start: '07:15', deadline: '08:20' });
  await button(page, 'Preview and save').click();
  await alert(page, 'changed after you opened it').waitFor();
  await assertUsable(page, 'a newer save');
  assert.equal((await saved()).start, '07:15');

  await button(page, 'Load the newer one').click();
  assert.equal(await field(page, 'Leave at').inputValue(), '08:20');
  await field(page, 'Start at').fill('07:00');
  await button(page, 'Preview and save').click();
  await button(dialog(page), 'Save').click();
  await heading(page, 'The plan').waitFor();
  const { start, deadline } = await saved();
  assert.deepEqual([start, deadline], ['07:00', '08:20']);
});

test("a routine's departures outlast the form, less anyone who is taken out", async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 06:00', address: 'routine' });
  const { home, page } = visit;
  const departures = [{ name: 'School run', at: '08:00', who: ['Milo', 'Nora'] }];
  await saveRoutine(visit, { start: '07:15', deadline: '08:00', departures });
  await button(page, 'Edit School morning').click();
  await button(page, 'Remove Nora').click();
  await button(dialog(page), 'Remove').click();
  await button(page, 'Preview and save').click();
  await button(dialog(page), 'Save').click();
  await heading(page, 'The plan').waitFor();
  const [routine] = (await home.call('get_routines')).routines;
  assert.deepEqual(routine.departures, [{ ...departures[0], who: ['Milo'] }]);
});

test('a bus, a different Friday and a bedtime are saved beside the morning', async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 06:00', address: 'routine', ...PHONE });
  const { home, page } = visit;
  const days = ['mon', 'tue', 'wed', 'thu', 'fri'];
  const departures = [{ name: 'School run', at: '08:00', who: ['Milo'] }];
  await home.call('add_member', { name: 'Milo', role: 'child' });
  await saveRoutine(visit, { start: '07:15', deadline: '08:00', days, departures });
  async function save(title) {
    await button(page, 'Preview and save').tap();
    await button(dialog(page), 'Save').tap();
    await page.getByRole('main').getByText(title).first().waitFor();
    await heading(page, 'The plan').waitFor();
    await visit.open('routine');
  }

  await button(page, 'Edit School morning').tap();
  await button(page, 'Add a departure').tap();
  const bus = group(page, 'Departure 2');
  await field(bus, 'Called').fill('Bus');
  await field(bus, 'Leaves at').fill('07:45');
  await button(page, 'Preview and save').tap();
  await alert(bus, 'Choose who leaves then.').waitFor();
  await field(bus, 'Nora').check();
  await button(page, 'Add a person').tap();
  await field(dialog(page), 'Name').fill('Ada');
  await button(dialog(page), 'Add').tap();
  await page.getByText('Ada has until 8:00 AM.').waitFor();
  await field(bus, 'Ada').check();
  await assertUsable(page, 'departures');
  await save('Nora and Ada');

  await button(page, 'Copy School morning').tap();
  await field(page, 'Call this routine').fill('Friday');
  await field(page, 'Fri').check();
  await field(group(page, 'Departure 1'), 'Leaves at').fill('08:30');
  await save('Friday, October 23');

  await button(page, 'Use Bedtime').tap();
  assert.equal(await field(page, 'Person 1').inputValue(), 'Milo');
  await field(page, 'Finish by').fill('20:00');
  await save('Finish by');

  const { routines } = await home.call('get_routines');
  const [morning, friday, bedtime] = routines;
  const early = { name: 'Bus', at: '07:45', who: ['Nora', 'Ada'] };
  assert.deepEqual([morning.days, morning.departures], [days.slice(0, 4), [...departures, early]]);
  assert.deepEqual([friday.days, friday.deadline], [['fri'], '08:30']);
  assert.deepEqual(friday.tasks, morning.tasks);
  assert.deepEqual([bedtime.stays_in, bedtime.days.length, bedtime.deadline], [true, 7, '20:00']);
});
