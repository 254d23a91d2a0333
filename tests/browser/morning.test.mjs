import assert from 'node:assert/strict';
import { test } from 'node:test';

import { visitChicago } from './support/chicago.mjs';
import { inMinutes, reportedDone, saveRoutine, visitAs } from './support/morning.mjs';
import {
  button,
  dialog,
  fact,
  heading,
  link,
  openPage,
  refusalBeside,
  section,
} from './support/page.mjs';
import { say } from './support/talk.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

const lane = (page, name) => section(page, 'The plan').getByRole('list', { name, exact: true });
const side = (within, name) => within.getByRole('group', { name, exact: true });
const itemsOf = async (list) =>
  (await list.getByRole('listitem').allTextContents()).map((text) => text.trim());

test('the demo morning slips, is saved by a short wash, and is reset', async (t) => {
  const visit = await Visit.start(t, { signedIn: false });
  const page = await visit.newVisitor(await visit.newLink('--demo'));
  const verdict = section(page, 'How it stands');
  await link(page, 'Morning').click();
  await heading(verdict, /ready at 7:59/).waitFor();
  await verdict.getByText('now 7:40').waitFor();
  await verdict.getByText('Simulated').waitFor();
  assert.deepEqual(await itemsOf(lane(page, 'Bathroom')), ['Alex 7:40–7:46', 'Sam 7:46–7:54']);

  await button(page, 'Play the 7:48 slip').click();
  await side(dialog(page), 'Before').getByText('Ready 7:59').waitFor();
  await side(dialog(page), 'After').getByText('Ready 8:05').waitFor();
  assert.match(await verdict.textContent(), /ready at 7:59/);
  await button(page, 'Approve').click();

  await heading(verdict, /^8:00 won't work: you'd be ready at 8:05/).waitFor();
  await button(page, 'Untick: Pack the lunches (Sam)').waitFor();
  await button(page, 'Untick: Wash and teeth (Alex)').waitFor();
  assert.deepEqual(await itemsOf(lane(page, 'Bathroom')), [
    'Busy 7:48–7:52',
    "Sam 7:52–8:00 Won't fit",
  ]);
  await page.getByText('How Kept knows').click();
  assert.equal(await fact(page, 'Solver status'), 'INFEASIBLE');
  assert.equal(await fact(page, 'Earliest departure, proved'), '8:05');

  const way = (hasText) => section(page, 'Ways out').getByRole('listitem').filter({ hasText });
  await way(/Leave at 0?8:05.*Ready 8:05.*5 minutes late/).waitFor();
  await button(way(/three-minute wash.*Ready 8:00.*Nothing spare/i), /^Choose/).click();
  await side(dialog(page), 'After').getByText('Fragile').waitFor();
  await button(page, 'Approve').click();
  await heading(verdict, /ready at 8:00 with nothing spare/).waitFor();

  await page.reload();
  await heading(verdict, /ready at 8:00 with nothing spare/).waitFor();
  assert.deepEqual(await itemsOf(lane(page, 'Sam')), [
    'Three-minute wash 7:52–7:55',
    'Shoes and bag 7:55–8:00',
  ]);

  await openPage(page, 'Review', 'Receipts');
  await link(page, /Three-minute wash/).click();
  await side(page, 'Before').getByText('Ready 8:05').waitFor();
  await side(page, 'After').getByText('Ready 8:00').waitFor();

  await link(page, 'Morning').click();
  await button(page, 'Reset demo').click();
  await heading(verdict, /ready at 7:59/).waitFor();
  await verdict.getByText('now 7:40').waitFor();
});

test('reports apply at once and are undone in one tap, even after leaving', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  await saveRoutine(visit, { startedAgo: 12 });
  await link(page, 'Morning').click();

  await button(section(page, 'Did these happen?'), 'Yes: Get dressed (Milo)').click();
  await button(page, 'Untick: Get dressed (Milo)').waitFor();
  assert.deepEqual(await reportedDone(visit), ['dress']);

  await button(page, 'Busy until…').click();
  await dialog(page).getByLabel('Until').fill(inMinutes(40));
  await button(page, 'Tell Kept').click();
  await heading(page, /won't work/).waitFor();
  await button(page, 'Undo').click();
  await heading(page, /to spare/).waitFor();

  await button(page, "We've left").click();
  await button(page, "We've left").waitFor({ state: 'detached' });
  await button(page, 'Undo').click();
  await button(page, 'Untick: Get dressed (Milo)').waitFor();
});

test('a what-if saves nothing, and one that is too far off is refused plainly', async (t) => {
  const visit = await Visit.start(t);
  const { home, page } = visit;
  await saveRoutine(visit);
  const { revision } = await home.call('read_departure');
  await link(page, 'Morning').click();
  await button(page, 'What if…').click();
  await page.getByLabel('If it were', { exact: true }).fill(inMinutes(400));
  await button(page, 'Show').click();
  assert.match(await refusalBeside(page, 'If it were'), /within/);
  await page.getByLabel('If it were', { exact: true }).fill(inMinutes(40));
  await button(page, 'Show').click();
  await dialog(page)
    .getByText(/won't work/)
    .waitFor();
  assert.equal((await home.call('read_departure')).revision, revision);
});

test("a child's wish to leave later waits for an adult, on another screen", async (t) => {
  const visit = await Visit.start(t, { address: 'morning', at: '2026-10-20 07:20' });
  const { home, page } = visit;
  await saveRoutine(visit, { start: '07:15', deadline: '08:00' });
  const milo = await visitAs(visit, { name: 'Milo', role: 'child' }, 'board');
  await say(milo, "let's leave at quarter past eight");
  const asked = milo.getByRole('main').getByText("I've asked a grown-up");
  await asked.waitFor();
  assert.equal(await button(milo, 'Approve').count(), 0);
  assert.equal((await home.call('read_departure')).deadline, '08:00');

  await button(page, /^See the change/).click();
  await button(page, 'Approve').click();
  await asked.waitFor({ state: 'detached' });
  await milo.getByRole('timer').getByText('until 8:15').waitFor();
});

test('markup in a name or a label stays text on every page', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  const label = '<img src=x onerror=alert(1)>';
  const person = '<b>Milo</b>';
  await saveRoutine(visit, {
    name: label,
    people: [person],
    tasks: [{ id: 'one', label, minutes: 20, uses: [person] }],
  });
  for (const address of ['morning', 'board', 'routine', 'receipts']) {
    await visit.open(address);
    await page.getByText(label).first().waitFor();
    assert.equal(await page.locator('main img, main b').count(), 0, address);
  }
});

test('a late tick can be on time, and a way out that goes stale is worked out again', async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 07:10', address: 'morning' });
  const { home, page } = visit;
  const tell = (changes) => home.call('draft_update', { changes });
  const reworked = dialog(page).getByText('worked this out again');
  await saveRoutine(visit, { start: '07:15', deadline: '07:45' });
  visit.setClock('2026-10-20 07:34');
  await tell({ done: ['dress'] });
  await heading(page, /won't work/).waitFor();
  await button(page, 'It was done on time').click();
  await heading(page, /to spare/).waitFor();

  await tell({ blocks: [{ resource: 'Nora', to: '07:50' }] });
  await button(page, /^Choose: Leave at/).click();
  await side(dialog(page), 'After').waitFor();
  await tell({ unblock: ['Nora'], done: ['wash'] });
  await page.getByText('no longer needed').waitFor();

  await tell({ not_done: ['wash'] });
  await button(page, 'Choose: Leave at 7:59 AM').click();
  await side(dialog(page), 'After').getByText('Ready 7:59').waitFor();
  await tell({ done: ['bag'] });
  await reworked.waitFor();
  await side(dialog(page), 'After').getByText('Ready 7:54').waitFor();
  await button(page, 'Approve').click();
  await heading(page, /ready at 7:54 AM with nothing spare/).waitFor();
  assert.equal((await home.call('read_departure')).deadline, '07:54');
});

test('departures, a job handed over, a late start and bedtime, on one day', async (t) => {
  // Mike is in Denver.
  const { home, page } = await visitChicago(t, '2027-01-13T06:20', 'morning', PHONE);
  const departure = (hasText) =>
    page.getByRole('list', { name: 'Departures' }).getByRole('listitem').filter({ hasText });
  await departure(/Bus.*7:20 AM in 60 minutes.*Noah.*minutes spare/).waitFor();
  await departure(/School run.*8:05 AM in 105 minutes.*Sarah, Maya and Eli/).waitFor();
  assert.equal((await fact(page, 'Not taking part')).trim(), 'Mike');
  await assertUsable(page, 'several departures');

  await button(page, 'Give to Sarah: Walk the dog').tap();
  await lane(page, 'Sarah').getByText('Walk the dog').waitFor();

  await button(page, 'Late start…').tap();
  await page.getByLabel('Half an hour').check();
  await button(page, 'Preview').tap();
  await button(page, 'Approve').tap();
  await departure(/Bus.*7:50 AM/).waitFor();
  await departure(/School run.*8:35 AM/).waitFor();

  await button(page, 'Noah has left').tap();
  await departure(/Bus.*Left/).waitFor();

  await link(page.getByRole('navigation', { name: 'Routines' }), 'Bedtime').tap();
  await heading(page, 'Bedtime').waitFor();
  assert.doesNotMatch(await page.getByRole('main').innerText(), /leav|morning ·/i);
  await button(page, 'Mark done: Bath (Eli)').tap();
  await button(page, 'Untick: Bath (Eli)').waitFor();
  const { gone, routine } = await home.call('read_departure');
  assert.deepEqual([gone, routine.now], [['Noah'], '07:00']);
  assert.ok(!routine.tasks.some(({ done }) => done), 'the tick went to bedtime');
});

test("another screen's way out that goes stale gives way to those that there are now", async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 07:16', address: 'morning' });
  const { home, page } = visit;
  const tell = (changes) => home.call('draft_update', { changes });
  await saveRoutine(visit, { start: '07:15', deadline: '07:45' });
  await tell({ blocks: [{ resource: 'Nora', to: '07:50' }] });
  await tell({ deadline: '08:15' });
  await button(page, /^See the change/).click();
  await side(dialog(page), 'After').waitFor();
  await tell({ done: ['wash'] });
  await button(dialog(page), 'Choose: Leave at 7:55 AM').click();
  await button(page, 'Approve').click();
  await heading(page, /ready at 7:55 AM/).waitFor();
});

test('a job that nobody can take is left undone, and nobody leaves a bedtime', async (t) => {
  // Mike is in Denver.
  const visit = await visitChicago(t, '2027-01-13T06:20', 'morning');
  const { page } = visit;
  await visit.change('draft_week', { days: [{ who: ['Sarah'], state: 'sick' }] });
  const undone = section(page, 'Jobs left undone');
  await undone.getByText('Pack lunches').waitFor();
  assert.equal(await undone.getByRole('button').count(), 0);

  const tasks = [{ id: 'read', label: 'Read', minutes: 20, uses: ['Noah'] }];
  const times = { start: '20:00', deadline: '21:30', stays_in: true };
  await saveRoutine(visit, { name: 'Noah bed', people: ['Noah'], things: [], tasks, ...times });
  await visit.goTo('2027-01-13T19:05');
  await page.getByRole('list', { name: 'Finishing times' }).getByText('8:15 PM').waitFor();
  assert.doesNotMatch(await page.getByRole('main').innerText(), /leav|has left|have left/i);
  await visit.open('board');
  await section(page, 'Eli').getByText('Finishes 8:15 PM').waitFor();
});
