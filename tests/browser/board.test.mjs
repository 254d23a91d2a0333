import assert from 'node:assert/strict';
import { test } from 'node:test';

import { reportedDone, saveRoutine, visitAs } from './support/morning.mjs';
import { button, connection, link, section } from './support/page.mjs';
import { Visit } from './support/visit.mjs';

const SCREEN = { name: 'Kitchen', role: 'screen' };
const LIVE = { timeout: 2000 };

test('two boards stay in step through Done and Undo, and a double tap ticks once', async (t) => {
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

  await button(page, 'Done: Wash (Nora)').click();
  await button(kitchen, 'Done: Shoes and bag (Nora)').waitFor(LIVE);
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
