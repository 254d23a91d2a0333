import assert from 'node:assert/strict';
import { test } from 'node:test';

import { visitChicago } from './support/chicago.mjs';
import { reportedDone, saveRoutine, visitAs } from './support/morning.mjs';
import { button, connection, dialog, link, section } from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { Visit } from './support/visit.mjs';

const SCREEN = { name: 'Kitchen', role: 'screen' };
const LIVE = { timeout: 2000 };

test('two boards stay in step through Done and Undo, and two taps at once tick once', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  await saveRoutine(visit);
  const kitchen = await visitAs(visit, SCREEN, 'board');
  await link(page, 'Kitchen board').click();
  await section(page, 'Milo').getByText('Next: Breakfast').waitFor();
  assert.match(await page.getByRole('timer').textContent(), /^4\d minutes until/);

  await button(kitchen, 'Done: Get dressed (Milo)').dblclick({ delay: 150 });
  await button(page, 'Done: Breakfast (Milo)').waitFor(LIVE);
  assert.deepEqual(await reportedDone(visit), ['dress']);

  await button(kitchen, 'Undo: Get dressed (Milo)').click();
  await button(page, 'Done: Get dressed (Milo)').waitFor(LIVE);
  assert.deepEqual(await reportedDone(visit), []);

  // The kitchen's finger is already on its way when the other screen's tick changes the card.
  const done = await button(kitchen, 'Done: Wash (Nora)').elementHandle();
  const tapped = done.evaluate(
    (element) =>
      new Promise((resolve) => {
        const tap = () => resolve(element.click());
        new MutationObserver(tap).observe(element, { attributeFilter: ['aria-label'] });
      }),
  );
  await button(page, 'Done: Wash (Nora)').click();
  await tapped;
  await button(kitchen, 'Done: Shoes and bag (Nora)').click({ trial: true });
  assert.deepEqual(await reportedDone(visit), ['wash']);
});

test('when nobody reports, the board says so and calls nobody ready', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  await saveRoutine(visit, { startedAgo: 30 });
  await link(page, 'Kitchen board').click();
  await section(page, 'Milo').getByText('Not reported').waitFor();
  assert.doesNotMatch(await page.getByRole('main').textContent(), /Ready!|On time|Ticked/);

  await button(page, 'Done: Breakfast (Milo)').click();
  await button(page, 'Done: Get dressed (Milo)').click();
  await section(page, 'Milo').getByText('Ready!').waitFor();
});

test('a board that cannot reach Kept stops its countdown and takes no tick', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  await saveRoutine(visit);
  await link(page, 'Kitchen board').click();
  await page.getByText(/to spare/).waitFor();

  await visit.server.kill();
  await page.getByText('Not live').waitFor();
  assert.doesNotMatch(await page.getByRole('main').textContent(), /to spare|minutes until/);
  assert.ok(await button(page, 'Done: Wash (Nora)').isDisabled());

  await visit.serveAgain();
  await page.getByText(/to spare/).waitFor();
});

test('the board reads the morning again as the minute turns, with no tap', async (t) => {
  const visit = await Visit.start(t, { signedIn: false });
  const { page, server } = visit;
  await saveRoutine(visit);
  await page.clock.install();
  await page.goto(server.signInUrl);
  await connection(page, 'MCP connected').waitFor();
  await link(page, 'Kitchen board').click();
  await page.getByRole('timer').waitFor();

  const read = page.waitForRequest((request) => request.postData()?.includes('read_departure'));
  await page.clock.runFor(200);
  await page.clock.fastForward(61_000);
  await read;
});

test("a family of five's board fits a tablet, takes every report, and follows the day", async (t) => {
  const visit = await visitChicago(t, '2027-01-11T06:31', 'board');
  const { page } = visit;
  const main = page.getByRole('main');
  const doneButtons = () =>
    page
      .locator('.person-done .button')
      .evaluateAll((all) =>
        all.map((one) => Math.round(one.getBoundingClientRect().bottom + scrollY)),
      );
  await page.getByRole('timer').getByText('minutes until 7:20 AM · Bus').waitFor();
  const places = await doneButtons();
  assert.equal(places.filter((bottom) => bottom <= 768).length, 5);

  await visit.goTo('2027-01-11T06:48');
  await button(section(page, 'Maya'), 'Done: Breakfast (Maya)').tap();
  await button(page, 'Undo: Breakfast (Maya)').waitFor();
  assert.deepEqual(await doneButtons(), places, 'notes move no button');
  await assertUsable(page, 'a line each');

  await button(page, 'Busy until…').tap();
  await dialog(page).getByLabel('Until').fill('07:22');
  await button(page, 'Tell Kept').tap();
  await button(page, 'Ways out').tap();
  await button(page, /^Choose: Bus at/).tap();
  await button(page, 'Approve').tap();
  await section(page, 'Noah').getByText('Leaves 7:25 AM').waitFor();
  await button(page, 'Bathroom is free now').tap();
  await button(page, 'Bathroom is free now').waitFor({ state: 'detached' });

  await button(page, 'Someone has left…').tap();
  await button(page, 'Noah has left').tap();
  await section(page, 'Noah').getByText('Has left').waitFor();
  await page.getByRole('timer').getByText('until 8:05 AM · School run').waitFor();
  await button(page, "We've left").tap();
  await section(page, 'The day').waitFor();
  await button(page, 'Undo').waitFor();

  await visit.goTo('2027-01-11T19:00');
  await button(page, "We're all done").waitFor();
  assert.doesNotMatch(await main.innerText(), /leav|left/i);

  await visit.change('draft_routine', { add_days_off: [{ from: '2027-01-12' }] });
  await visit.goTo('2027-01-12T07:00');
  await main.getByText('Tuesday, January 12 · Day off').waitFor();
  await section(page, 'The day').waitFor();
  assert.equal(await page.getByRole('timer').or(button(page, /^Done/)).count(), 0);
});

test('when one school opens late, the board offers both mornings', async (t) => {
  const visit = await visitChicago(t, '2027-01-11T06:50', 'board');
  const { page } = visit;
  await visit.change('draft_week', { days: [{ who: ['Noah'], state: 'late_start', minutes: 90 }] });
  await button(page, 'Show School morning, late start').tap();
  await page.getByRole('timer').getByText('until 8:50 AM').waitFor();
  await section(page, 'Noah').waitFor();
  await button(page, 'Show School morning').tap();
  await section(page, 'Maya').waitFor();
});

test('with no school run, the morning ends with the bus; later, what is to come is first', async (t) => {
  const visit = await visitChicago(t, '2027-01-15T06:40', 'morning');
  const { page } = visit;
  await visit.change('draft_week', { days: [{ who: ['Maya', 'Eli'], state: 'no_school' }] });
  await section(page, 'How it stands').getByText('in 40 minutes').waitFor();
  assert.doesNotMatch(await page.getByRole('main').innerText(), /Everyone else|Leave 8:05/);
  await button(page, 'Leave at another time').tap();
  await page.getByLabel('Bus at').fill('07:40');
  await button(page, 'Preview').tap();
  await dialog(page)
    .getByText(/^Bus at 7:40 AM: \d+ minutes spare/)
    .waitFor();
  await button(page, 'Decline').tap();
  await visit.open('board');
  await visit.goTo('2027-01-15T07:22');
  await page.getByRole('timer').getByText('minutes past 7:20 AM · Bus').waitFor();

  for (const [title, start] of [
    ['Sarah gym', '09:00'],
    ['Sarah choir', '17:00'],
  ])
    await visit.change('draft_event', { title, start, minutes: 30 });
  await visit.goTo('2027-01-15T14:00');
  await page.getByRole('list', { name: 'Still to come' }).getByText('Sarah choir').waitFor();
  await page.getByRole('list', { name: 'Earlier today' }).getByText('Sarah gym').waitFor();
});
