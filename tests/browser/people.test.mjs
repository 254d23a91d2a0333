import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Wire } from '../support/wire.mjs';
import { saveRoutine } from './support/morning.mjs';
import { button, dialog, heading, link, refusalBeside, section } from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

const AT = '2026-10-20 07:20';
const MORNING = { start: '07:15', deadline: '08:00' };

const row = (page, name, hasText) => section(page, name).getByRole('listitem').filter({ hasText });
const field = (page, label) => dialog(page).getByLabel(label, { exact: true });

async function submit(page, name) {
  await button(dialog(page), name).click();
  await dialog(page).waitFor({ state: 'detached' });
}

/** Milo, who is 6, and Nora, who is 12, have a saved morning. */
async function visitFamily(t, address) {
  const visit = await Visit.start(t, { at: AT, address, ...PHONE });
  await visit.home.call('add_member', { name: 'Milo', role: 'child', age: 6 });
  await visit.home.call('add_member', { name: 'Nora', role: 'child', age: 12 });
  await saveRoutine(visit, MORNING);
  return visit;
}

async function tasksOf({ home }, name) {
  const [{ tasks }] = (await home.call('get_routines')).routines;
  return tasks.filter(({ uses }) => uses.includes(name));
}

test('an age and other names are entered and changed, and a helper is a person', async (t) => {
  const { home, page } = await Visit.start(t, { address: 'access', ...PHONE });
  await button(page, 'Add someone').click();
  await field(page, 'Name').fill('Milo');
  await page.getByRole('radio', { name: /^Child/ }).check();
  await page.getByLabel('Also called').fill('Mo, the little one');
  await field(page, 'Age (optional)').fill('600');
  await button(dialog(page), 'Add').click();
  assert.match(await refusalBeside(page, 'Age (optional)'), /^This must be/);
  await assertUsable(page, 'a person');
  await field(page, 'Age (optional)').fill('6');
  await submit(page, 'Add');
  await row(page, 'People', 'Child · age 6 · also called Mo, the little one').waitFor();

  await button(page, 'Edit Milo').click();
  await page.getByLabel('Also called').fill('');
  await field(page, 'Age (optional)').fill('7');
  await submit(page, 'Save');
  await page.getByText('Child · age 7', { exact: true }).waitFor();
  await button(page, 'Edit Milo').click();
  await field(page, 'Age (optional)').fill('');
  await submit(page, 'Save');
  await row(page, 'People', 'Milo').getByText('Child', { exact: true }).waitFor();

  await link(page, 'Contacts').click();
  await button(page, 'Add a contact').click();
  await field(page, 'Name').fill('Jen');
  await field(page, 'Email address').fill('jen@next-door.example');
  await submit(page, 'Save');
  await page.goBack();
  await button(page, 'Edit Jen').click();
  await page.getByLabel('Also called').fill('the sitter');
  await submit(page, 'Save');
  await row(page, 'People', 'Helper · also called the sitter').waitFor();
  assert.equal(await button(page, 'Join as Jen').count(), 0);
  await button(page, 'Edit Jen').click();
  await field(page, 'Name').fill('milo');
  await button(dialog(page), 'Save').click();
  assert.ok(await refusalBeside(page, 'Name'));
  assert.deepEqual(
    (await home.call('get_access')).helpers.map(({ name }) => name),
    ['Jen'],
  );
});

test('a rename reaches the board, and a removal first says what goes', async (t) => {
  const visit = await visitFamily(t, 'access');
  const { page } = visit;
  await button(page, 'Edit Milo').click();
  await field(page, 'Name').fill('Miles');
  await submit(page, 'Save');

  await button(page, 'Remove Nora').click();
  await dialog(page)
    .getByRole('list', { name: 'What goes' })
    .getByText(/School morning/)
    .waitFor();
  await assertUsable(page, 'a removal');
  await submit(page, 'Remove');

  await visit.open('board');
  await section(page, 'Miles').getByText('Get dressed').waitFor();
  assert.deepEqual(await page.getByRole('heading', { level: 2 }).allTextContents(), ['Miles']);
});

test("a child who is added later is offered the nearest sibling's tasks", async (t) => {
  const visit = await visitFamily(t, 'access');
  const { home, page } = visit;
  await home.call('add_member', { name: 'Ada', role: 'child', age: 11 });
  await link(section(page, 'People'), 'Give them a part').waitFor();
  await link(page, 'Today').click();
  await link(section(page, 'Needs you'), /Ada/).click();
  await button(page, 'Add to School morning').waitFor();
  await assertUsable(page, 'the offer');
  await button(page, 'Add to School morning').click();
  await button(page, 'Preview and save').click();
  await button(dialog(page), 'Save').click();
  await heading(page, 'The plan').waitFor();

  const [wash, bag] = await tasksOf(visit, 'Ada');
  assert.deepEqual([wash.label, wash.uses], ['Wash', ['Ada', 'bathroom']]);
  assert.deepEqual([bag.label, bag.after], ['Shoes and bag', [wash.id]]);
  assert.deepEqual((await home.call('get_routines')).left_out, []);
});

test('with no peer in the morning, a newcomer is offered a ready-made part', async (t) => {
  const visit = await visitFamily(t, 'routine');
  const { home, page } = visit;
  await home.call('add_member', { name: 'Priya', role: 'adult' });
  await button(page, 'Add to School morning').click();
  await button(page, 'Preview and save').click();
  await button(dialog(page), 'Save').click();
  await heading(page, 'The plan').waitFor();

  const tasks = await tasksOf(visit, 'Priya');
  assert.deepEqual(
    tasks.map(({ label }) => label),
    ['Shower', 'Get dressed', 'Breakfast'],
  );
  assert.deepEqual(tasks[0].uses, ['Priya', 'bathroom']);
});

test('browsers are told apart, and signing out a lost phone ends its notifications', async (t) => {
  const visit = await Visit.start(t, { at: AT, address: 'access', ...PHONE });
  const { home, page, server } = visit;
  await home.call('add_member', { name: 'Priya', role: 'adult' });
  const wire = Wire.bearing(server, await home.token());
  const contacts = [{ name: 'Priya', via: 'ntfy', address: 'priyas-topic' }];
  await wire.send('POST', '/api/contacts', { contacts });
  const topics = async () =>
    (await wire.get('/api/connections')).json.contacts.map(({ address }) => address);
  const phone = await visit.newVisitor(await visit.newLink('--member', 'Priya'));
  const laptop = await visit.newVisitor(await visit.newLink('--member', 'Priya'));

  const hers = row(page, 'Signed-in browsers', /Priya · last used .* at 7:20 AM/);
  await hers.nth(1).waitFor();
  const [first, second] = await hers.getByRole('strong').allTextContents();
  assert.notEqual(first, second);
  await button(page, `Rename ${first} (Priya)`).click();
  await field(page, 'Name').fill('Pixel');
  await submit(page, 'Save');

  await button(page, `Sign out ${second} (Priya)`).click();
  await page.getByLabel("This isn't the phone").check();
  await submit(page, 'Sign out');
  await heading(laptop, 'Sign in with a link').waitFor();
  assert.deepEqual(await topics(), ['priyas-topic']);

  await button(page, 'Sign out Pixel (Priya)').click();
  await dialog(page)
    .getByText(/stops reaching Priya by ntfy/)
    .waitFor();
  await assertUsable(page, 'a sign-out');
  await submit(page, 'Sign out');
  await heading(phone, 'Sign in with a link').waitFor();
  assert.ok(!(await topics()).includes('priyas-topic'));
});
