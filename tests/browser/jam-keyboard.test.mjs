import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Keyboard, SOFT } from '../support/keyboard.mjs';
import { idea } from './support/jams.mjs';
import { visitAs } from './support/morning.mjs';
import { button, fact, link, receipt, section } from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

const card = (page) => section(page, 'Always-on keyboard');
const sign = (page) => section(page, 'Always listening');

async function withKeyboard(t, options) {
  let keyboard;
  const args = (home) => (keyboard = new Keyboard(home).appear()).args;
  return { visit: await Visit.start(t, { args, address: 'jam', ...options }), keyboard };
}

test('once agreed, a sitting grows on its page, every page says so, and a screen can stop it', async (t) => {
  const { visit, keyboard } = await withKeyboard(t, PHONE);
  const { page } = visit;
  const screen = await visitAs(visit, { name: 'Kitchen', role: 'screen' }, 'board');
  await visit.home.call('add_member', { name: 'Milo', role: 'child' });
  await page.bringToFront();
  await button(page, 'Always listen').click();
  await page.getByLabel('Whose sittings are they?').selectOption('Milo');
  await assertUsable(page, 'the standing consent');
  await button(page, 'Agree and listen').click();
  assert.equal(await fact(card(page), 'Sittings belong to'), 'Milo');
  assert.match(await fact(card(page), 'Agreed by'), /, today at \d/);

  await keyboard.connect();
  await card(page).getByText(/piano/).waitFor();
  await keyboard.play(60, 64, 67, 72);
  await link(page, 'Open the sitting under way').waitFor();
  await card(page).getByText('Mark a moment without stopping').click();
  await assertUsable(page, 'listening');
  await link(page, 'Open the sitting under way').click();
  await page.getByText('This sitting is under way').waitFor();
  await keyboard.play(62, 65, 69, 74);
  await keyboard.tap(SOFT, 2);
  await section(page, 'What you kept').getByText('Kept at 0:0').waitFor();
  await idea(page, /^The last thing you played/).waitFor();
  await assertUsable(page, 'a sitting under way');

  await screen.bringToFront();
  await sign(screen).waitFor();
  await assertUsable(screen, 'the board while listening');
  await button(screen, 'Stop listening to the keyboard').click();
  await sign(screen).waitFor({ state: 'detached' });
  await sign(page).waitFor({ state: 'detached' });
  await page.getByText('This sitting is under way').waitFor({ state: 'detached' });
});

test('a child asks, an adult approves, and the child stops it', async (t) => {
  const { visit } = await withKeyboard(t);
  const { page } = visit;
  const milo = await visitAs(visit, { name: 'Milo', role: 'child' }, 'jam');
  await button(milo, 'Always listen').click();
  await button(milo, 'Ask a grown-up').click();
  await milo.waitForURL(/review\/./);
  assert.equal(await sign(milo).count(), 0);

  await page.bringToFront();
  await page.goto(milo.url());
  assert.equal(await fact(page, 'Sittings belong to'), 'Milo');
  await assertUsable(page, 'a request to listen');
  await button(page, /^Approve/).click();
  await receipt(page, /Done/).waitFor();
  await assertUsable(page, 'the receipt of listening');

  await visit.home.call('set_module_offline', { module: 'jam', offline: true });
  await sign(page).getByText("Kept can't listen").waitFor();
  await visit.home.call('set_module_offline', { module: 'jam', offline: false });

  await milo.bringToFront();
  await link(sign(milo), /keyboard/).click();
  await button(milo, 'Stop listening').click();
  await button(milo, 'Always listen').waitFor();
  await sign(page).waitFor({ state: 'detached' });
});
