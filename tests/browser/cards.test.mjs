import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readTree } from '../support/files.mjs';
import { approve } from '../support/household.mjs';
import { timelineNotes, tune } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';
import { ECHO_SHOW, hostCards } from './support/card-host.mjs';
import { noteSounds, sound } from './support/hearing.mjs';
import { saveRoutine } from './support/morning.mjs';
import { alert, button, fact, heading } from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { DOWNLOADS, PHOTOS, Visit } from './support/visit.mjs';

async function screenFor(t, credential, folders) {
  const visit = await Visit.start(t, { signedIn: false, folders, ...ECHO_SHOW });
  const assistant = await visit.server.connect(credential);
  return { ...visit, assistant, show: await hostCards(visit.page, assistant) };
}

/** The card fits an Echo Show without scrolling, and has told the host its height. */
async function assertFits(card, what) {
  await assertUsable(card, what);
  const height = await card.evaluate(() => Math.ceil(document.body.getBoundingClientRect().height));
  assert.ok(height <= ECHO_SHOW.viewport.height, `${what} is ${height} high`);
  await card.page().waitForFunction((told) => window.wantedHeight === told, height);
}

const item = (card, name) => card.getByRole('listitem', { name });
const themeOf = (card) =>
  card.evaluate(() => getComputedStyle(document.documentElement).colorScheme);

test("the departure board shows who does what, in the host's theme", async (t) => {
  const { page, assistant, show } = await screenFor(t, { demo: true });
  const { headline } = await assistant.call('read_departure');
  let card = await show('read_departure', {}, 'dark');
  await heading(card, headline).waitFor();
  await card.getByText('Simulated', { exact: true }).waitFor();
  await card
    .getByRole('region', { name: 'Sam' })
    .getByText(/lunches/i)
    .waitFor();
  assert.equal(await themeOf(card), 'dark');
  await assertFits(card, 'the board');
  await page.evaluate(() => window.bridge.setHostContext({ theme: 'light' }));
  await card.waitForFunction(() => document.documentElement.dataset.theme === 'light');

  await approve(
    assistant,
    await assistant.call('draft_update', { changes: { done: ['lunches'] } }),
  );
  await button(card, 'Refresh').click();
  await card.getByText(/lunches/i).waitFor({ state: 'detached' });
  card = await show('draft_update', { changes: { deadline: '08:10' } });
  await button(card, 'Decline').click();
  await card.getByText('Declined').waitFor();
  assert.equal((await assistant.call('read_departure')).deadline, '08:00');
});

test('a card reads the rest of an abridged result, or shows its speech', async (t) => {
  const visit = await Visit.start(t, { signedIn: false, at: '2026-10-20 07:00', ...ECHO_SHOW });
  const tasks = [...'abcdefghijklmnop'].map((id) => ({ id, minutes: 2, uses: ['Milo'] }));
  await saveRoutine(visit, { start: '07:00', deadline: '08:00', tasks });
  const calls = [];
  let refusing = false;
  const show = await hostCards(visit.page, await visit.owner(), (name, { detail }) => {
    calls.push([name, detail]);
    if (refusing) throw new Error('This host lets a card call nothing.');
  });

  let card = await show('draft_update', { changes: { done: ['a'] } });
  await card.getByRole('region', { name: 'Milo' }).waitFor();
  card = await show('draft_update', { changes: { deadline: '08:10' } });
  await button(card, 'Approve').waitFor();
  await card.getByText(/minutes to spare/).waitFor();
  card = await show('read_departure', { now: '07:10' });
  await card.getByText('As of 7:10').waitFor();
  assert.deepEqual(calls, [
    ['read_departure', true],
    ['list_plans', true],
    ['read_departure', true],
  ]);

  refusing = true;
  card = await show('draft_update', { changes: { deadline: '08:15' } });
  await until('the card to ask for the rest', () => calls.length === 4);
  await heading(card, /With that change/).waitFor();
});

test('an option is chosen, and each of its actions approved or declined', async (t) => {
  const { assistant, show } = await screenFor(t, { demo: true, scopes: 'read,propose,approve' });
  await assistant.call('set_demo_scenario', { scenario: 'pickup_at_risk' });
  const card = await show('prepare_recovery_context');
  await card.getByText('Recommended').waitFor();
  await assertFits(card, 'the options');
  await button(card, 'Choose: Ask Jordan').click();
  const [move, tell] = [item(card, /^Move/), item(card, /^Tell/)];
  await move.waitFor();
  await assertFits(card, 'the plan');

  await button(move, 'Approve').click();
  await move.getByText('Done and proven').waitFor();
  await button(tell, 'Decline').click();
  await tell.getByText('Declined').waitFor();
  const [plan] = (await assistant.call('list_plans')).plans;
  assert.deepEqual(
    plan.actions.map(({ status }) => status),
    ['proposed', 'verified', 'declined'],
  );
});

test('a tap approves nothing without the scope, or without the PIN', async (t) => {
  const visit = await Visit.start(t, { signedIn: false, folders: { Downloads: DOWNLOADS } });
  const { home, page, server } = visit;
  const show = await hostCards(page, await server.connect({ scopes: 'read,propose' }));
  let card = await show('run_task', { task: 'tidy Downloads' });
  await button(card, 'Approve').click();
  await button(card, 'Open in Kept').click();
  await page.waitForFunction(() => window.opened[0]?.includes('/#/review/'));

  const speaker = await server.connect({ scopes: 'read,propose,approve', pin: '2468' });
  card = await (await hostCards(await visit.newVisitor(), speaker))('list_plans');
  await button(card, 'Approve').click();
  await card.getByLabel("An adult's PIN").fill('1111');
  await button(card, 'Approve').click();
  await alert(card, 'PIN is wrong').waitFor();
  assert.deepEqual(readTree(home.path('Downloads')), DOWNLOADS);
  await card.getByLabel("An adult's PIN").fill('2468');
  await button(card, 'Approve').click();
  await card.getByText('Done and proven').waitFor();
  assert.notDeepEqual(readTree(home.path('Downloads')), DOWNLOADS);
});

test('a receipt shows its verdict and its limits, and a refusal its reason', async (t) => {
  const { show } = await screenFor(t, {}, { Photos: PHOTOS, Backup: {} });
  let card = await show('run_task', { task: 'back up Photos' });
  await card.getByText('Done and proven').waitFor();
  await card.getByText(/^Not proven:/).waitFor();
  assert.equal(await fact(card, 'Approval'), 'Not needed');
  await assertFits(card, 'the receipt');

  const task = '<img src=x onerror=alert(1)>';
  card = await show('run_task', {
    task,
    steps: [{ action: 'dir_snapshot', args: { path: 'Photos' } }],
  });
  await heading(card, task).waitFor();
  card = await show('get_receipt', { receipt_id: 'none' });
  await card.getByText('Not done').waitFor();
});

test('a near-miss plays from the card, and the other one is a tap away', async (t) => {
  const { page, assistant, show } = await screenFor(t, { scopes: 'read,propose' });
  await assistant.call('start_session', { consent: true, fixture: 'neon-corridor' });
  const card = await show('list_near_misses');
  await card.getByText('Synthesised', { exact: true }).waitFor();
  assert.equal(
    await card.getByRole('list', { name: 'How it went' }).getByRole('listitem').count(),
    4,
  );
  await noteSounds(card);
  await button(card, 'Play').click();
  const { seconds, audible } = await sound(card, 0);
  assert.ok(audible && seconds > 4);

  const title = await card.getByRole('heading').textContent();
  await button(card, 'The other one').click();
  await heading(card, title).waitFor({ state: 'detached' });
  await card.waitForFunction(() => window.sounds[0].context.state === 'closed');
  await assertFits(card, 'the near-miss');

  const shown = await card.getByRole('heading').textContent();
  const [minute, second] = /(\d+):(\d+)/.exec(shown).slice(1).map(Number);
  for (const format of ['midi', 'wav']) {
    const { from, to } = await assistant.call('export_seed', { format });
    const began = minute * 60 + second + 1;
    assert.ok(from <= began && began < to, `${format} of ${shown} is from ${from} to ${to}`);
  }
  assert.equal(await card.getByRole('heading').textContent(), shown);

  await button(card, 'Play').click();
  await sound(card, 1);
  await page.evaluate(() => window.bridge.teardownResource({}));
  await card.waitForFunction(() => window.sounds[1].context.state === 'closed');
});

test('with no near-miss, the card offers what there is, under its own name', async (t) => {
  const { assistant, show } = await screenFor(t, { scopes: 'read,propose' });
  await assistant.call('start_session', { consent: true });
  await assistant.call('ingest_timeline', {
    notes: timelineNotes(tune('loop', 'loop', 'idea').notes),
  });
  const card = await show('list_near_misses');
  await card.getByText('A guess', { exact: true }).waitFor();
  await button(card, 'Play').waitFor();
  await assertFits(card, 'the guess');
});
