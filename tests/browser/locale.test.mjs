import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ECHO_SHOW, hostCards } from './support/card-host.mjs';
import { choose, visitDemo } from './support/delays.mjs';
import { saveRoutine, visitAs } from './support/morning.mjs';
import { button, fact, heading, link, section } from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

const EVENING = { start: '17:15', deadline: '18:00' };
const TWELVE_HOUR = /\d [AP]M/;
const TWENTY_FOUR_HOUR = /\b(0\d|1[3-9]|2[0-3]):\d\d/;
const ABROAD = { locale: 'de-DE', timezoneId: 'Asia/Tokyo' };

const textOf = (page) => page.getByRole('main').innerText();

test("every page follows the household's locale, whatever the device's is", async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 17:20', ...ABROAD, ...PHONE });
  const { page } = visit;
  await saveRoutine(visit, EVENING);
  const kitchen = await visitAs(visit, { name: 'Kitchen', role: 'screen' }, '');

  async function expectEverywhere(today, leaving, never) {
    for (const [address, drawn] of [
      ['today', today],
      ['morning', `Leave at${leaving}`],
      ['board', `minutes until ${leaving}`],
      ['routine', ` to ${leaving}`],
      ['access', 'last used'],
    ]) {
      await visit.open(address);
      await page.getByText(drawn).first().waitFor();
      assert.doesNotMatch(await textOf(page), never, address);
      await assertUsable(page, address);
    }
    await kitchen.getByText(`minutes until ${leaving}`).waitFor();
  }

  await expectEverywhere('Tuesday, October 20 · now 5:20 PM', '6:00 PM', TWENTY_FOUR_HOUR);
  await visit.open('preferences');
  await page.getByLabel('Write dates and times as').selectOption('en-GB');
  await kitchen.getByText('minutes until 18:00').waitFor();
  await expectEverywhere('Tuesday 20 October · now 17:20', '18:00', TWELVE_HOUR);
});

test('a delay is written in the locale, on its page and on its card', async (t) => {
  const visit = await visitDemo(t, 'delays', ABROAD);
  const { page, server } = visit;
  const demo = await server.connect({ demo: true });
  await demo.call('set_household', { locale: 'en-US' });
  await page.getByText('now 4:50 PM').waitFor();
  await choose(page, /Jordan/);
  await button(page.getByRole('article', { name: 'Ask Jordan' }), 'Approve').click();
  await section(page, 'Who has confirmed')
    .getByRole('strong')
    .getByText(/5:30 PM$/)
    .waitFor();
  assert.doesNotMatch(await textOf(page), TWENTY_FOUR_HOUR);

  const show = await hostCards(await visit.newVisitor(false, { ...ABROAD, ...ECHO_SHOW }), demo);
  await demo.call('set_demo_scenario', { scenario: 'pickup_at_risk' });
  await (await show('find_pickup_options')).getByText('Arrives 5:24 PM').waitFor();
  await (await show('read_departure')).getByText('As of 7:40 AM').waitFor();
});

test("a receipt's card is on the household's clock", async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 17:20', signedIn: false, ...ABROAD });
  const show = await hostCards(visit.page, await visit.owner());
  const card = await show('run_task', { task: 'check the disk' });
  await card.getByText('at 5:20 PM').waitFor();
  assert.match(await fact(card, 'Asked by'), /October 20/);
});

test("setting up offers the device's zone and locale once, and then shows the saved ones", async (t) => {
  const { home, page } = await Visit.start(t, { address: 'setup', ...PHONE });
  const [zone, locale] = ['Time zone', 'Write dates and times as'].map((label) =>
    page.getByLabel(label, { exact: true }),
  );
  const shown = async () => [await zone.inputValue(), await locale.inputValue()];
  assert.deepEqual(await shown(), ['Europe/London', 'en-GB']);
  await zone.selectOption('Pacific/Auckland');
  await locale.selectOption('en-NZ');
  await button(page, "That's right").click();
  await heading(page, 'Who lives here?').waitFor();

  await page.goBack();
  await page.reload();
  await link(page, 'Step 1: Time zone, done').waitFor();
  assert.deepEqual(await shown(), ['Pacific/Auckland', 'en-NZ']);
  await button(page, "That's right").click();
  await heading(page, 'Who lives here?').waitFor();
  const saved = await home.call('get_household');
  assert.deepEqual([saved.time_zone, saved.locale], ['Pacific/Auckland', 'en-NZ']);
});
