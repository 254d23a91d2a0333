import assert from 'node:assert/strict';
import { test } from 'node:test';

import { action, choose, option, standing, visitDemo } from './support/delays.mjs';
import { button, dialog, fact, overflowsSideways, section } from './support/page.mjs';
import { PHONE } from './support/visit.mjs';
import { undo } from './support/week.mjs';

const factsOf = (card) => Promise.all(['Arrives', 'Cost', 'Spare'].map((one) => fact(card, one)));

async function playWith(page, mishap) {
  await page.getByText('Make something go wrong').click();
  await page.getByRole('radio', { name: mishap }).click();
  await page.getByRole('radio', { name: mishap, checked: true }).waitFor();
}

async function play(page, name) {
  await button(page, name).click();
  await page.getByRole('button', { name, pressed: true }).waitFor();
}

test('options stand side by side, and follow the priority and the budget', async (t) => {
  const { page } = await visitDemo(t, 'delays');
  const [jordan, ride, gran] = [/Jordan/, /ride/i, /Gran/].map((name) => option(page, name));
  await jordan.getByText('Recommended').waitFor();
  await section(page, 'What can still work').getByText('$18 more buys 11 minutes').waitFor();
  assert.deepEqual(await factsOf(jordan), ['17:24', 'Free', '6 minutes']);
  assert.deepEqual(await factsOf(ride), ['17:13', '$18', '17 minutes']);
  assert.equal((await jordan.boundingBox()).y, (await ride.boundingBox()).y);
  assert.match(await gran.textContent(), /Won't work.*late/);
  assert.equal(await button(gran, /^Choose/).isDisabled(), true);

  await page.getByLabel('What matters most').selectOption('More time');
  await button(page, 'Update').click();
  await ride.getByText('Recommended').waitFor();

  await page.getByLabel('Budget').fill('10');
  await button(page, 'Update').click();
  await ride.getByText(/budget/).waitFor();
  assert.equal(await button(ride, /^Choose/).isDisabled(), true);

  await page.getByLabel('What happened?').fill("I'm stuck, five minutes late");
  await button(page, 'Tell Kept').click();
  await section(page, 'How it stands').getByText('Nothing breaks', { exact: true }).waitFor();
  assert.equal(await section(page, 'Impact Map').count(), 0);

  await button(page, 'Reset demo').click();
  await jordan.getByText('Recommended').waitFor();
  assert.equal(await page.getByLabel('Budget').inputValue(), '25');
  assert.match(await page.getByLabel('What happened?').inputValue(), /forty|40/);
});

test('each action is approved or declined alone, and a yes is not a handover', async (t) => {
  const { page } = await visitDemo(t, 'delays');
  await choose(page, /Jordan/);
  const [asking, moving] = [action(page, 'Ask Jordan'), action(page, /^Move/)];
  assert.match(await asking.getByRole('blockquote').textContent(), /17:30/);

  await button(moving, 'Decline').click();
  await standing(moving, 'Declined').waitFor();
  await standing(asking, 'Needs approval').waitFor();
  assert.match(await section(page, 'Coming up').textContent(), /dinner.*18:00/i);

  await button(asking, 'Approve').click();
  const confirmed = section(page, 'Who has confirmed');
  await confirmed.getByText('Covered', { exact: true }).waitFor();
  await asking.getByText(/^The handover/).waitFor();
  await button(confirmed, /^Collected/).click();
  await button(dialog(page), 'Yes, collected').click();
  await button(confirmed, /^Collected/).waitFor({ state: 'detached' });
  assert.match(await confirmed.textContent(), /Collected/);
  await undo(page, 'Collected');
  await confirmed.getByText('Covered', { exact: true }).waitFor();

  await button(confirmed, /^Collected/).click();
  await button(dialog(page), 'Yes, collected').click();
  await button(confirmed, /^Undo, not collected/).waitFor();
  await page.reload();
  await button(confirmed, /^Undo, not collected/).click();
  await confirmed.getByText('Covered', { exact: true }).waitFor();
});

test('a failed read-back is retried, and a failed provider has a backup', async (t) => {
  const { page, server } = await visitDemo(t, 'delays');
  const recommended = section(page, 'What can still work')
    .getByRole('listitem')
    .filter({ hasText: 'Recommended' });
  await play(page, 'Meeting overrun');
  await playWith(page, 'Reading a change back fails');
  await button(recommended, /^Choose/).click();
  const moving = action(page, /^Move/);
  await button(moving, 'Approve').click();
  await standing(moving, 'Done, not proven').waitFor();
  await button(moving, 'Retry').click();
  await standing(moving, 'Done and proven').waitFor();

  await page.reload();
  await play(page, 'Delivery late');
  await playWith(page, 'The first provider fails');
  await button(recommended, /^Choose/).click();
  const bookings = page.getByRole('article').filter({ hasText: 'A simulated provider' });
  await button(bookings, 'Approve').click();
  await standing(bookings, 'Failed').waitFor();
  await button(bookings, 'Find a backup').click();
  await button(bookings.nth(1), 'Approve').click();
  await standing(bookings.nth(1), 'Done and proven').waitFor();
  const { speech } = await (await server.connect({ demo: true })).call('prepare_recovery_context');
  assert.match(speech, /Nothing else is at risk/);
  await section(page, 'How it stands').getByText(speech).waitFor();
});

/** What a reader would trip over: boxes that overlap, and words that leave their box or the map. */
function flawsOf(map) {
  const boxOf = (element) => element.getBoundingClientRect();
  const holds = (outer, inner) => inner.left >= outer.left && inner.right <= outer.right;
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const frames = [...map.querySelectorAll('rect')];
  const misplaced = frames.filter(
    (frame) =>
      !holds(boxOf(map.parentElement), boxOf(frame)) ||
      frames.some((other) => other !== frame && overlap(boxOf(frame), boxOf(other))) ||
      [...frame.parentElement.querySelectorAll('text')].some(
        (line) => !holds(boxOf(frame), boxOf(line)),
      ),
  );
  return misplaced.map((frame) => frame.parentElement.textContent);
}

test("the Impact Map draws each scenario's whole graph, legibly on a phone", async (t) => {
  const { page, server } = await visitDemo(t, 'delays', PHONE);
  const demo = await server.connect({ demo: true });
  const map = section(page, 'Impact Map').getByRole('img');
  const letters = (text) => text.replaceAll(/\s/g, '');
  const { scenarios } = await demo.call('prepare_recovery_context');
  assert.equal(scenarios.length, 5);

  for (const { title, request } of scenarios.toReversed()) {
    await play(page, title);
    const { nodes, edges } = (await demo.call('prepare_recovery_context')).impact;
    assert.equal(await page.getByLabel('What happened?').inputValue(), request);
    assert.equal(await map.locator('.impact-node').count(), nodes.length, title);
    assert.equal(await map.locator('.impact-edge').count(), edges.length, title);
    const drawn = letters(await map.textContent());
    for (const { why, source } of edges)
      assert.ok(drawn.includes(letters(why)) && drawn.includes(letters(source)), why);
    assert.deepEqual(await map.evaluate(flawsOf), [], title);
    assert.equal(await overflowsSideways(page), false, title);
  }
});
