import assert from 'node:assert/strict';
import { test } from 'node:test';

import { option, visitDemo } from './support/delays.mjs';
import { alert, button, dialog, heading, openSetting, tabBehind } from './support/page.mjs';
import { Visit } from './support/visit.mjs';

test('the Control Room lists every tool once, and a switch shows in another tab', async (t) => {
  const visit = await visitDemo(t, 'control');
  const { page } = visit;
  const module = (name) => page.getByRole('listitem', { name });
  const { tools } = await visit.server.connect({ demo: true });
  await module(/^Rides/)
    .getByText('Simulated', { exact: true })
    .waitFor();
  const listed = await page.locator('summary code').allTextContents();
  assert.deepEqual(listed.toSorted(), [...tools.keys()].toSorted());

  const recovery = module(/^Recovery/);
  await recovery.getByText(/^\d+ tools$/).click();
  await recovery.getByText('propose_recovery_plan', { exact: true }).click();
  const shown = JSON.parse(await page.getByRole('group', { name: 'As listed' }).textContent());
  assert.deepEqual(shown, tools.get('propose_recovery_plan'));

  const delays = await tabBehind(page);
  await visit.open('delays', delays);
  await option(delays, /ride/i).getByText('Online', { exact: true }).waitFor();
  await module(/^Rides/)
    .getByRole('switch', { checked: true })
    .click();
  await module(/^Rides/)
    .getByText('Offline', { exact: true })
    .waitFor();
  await delays
    .getByRole('list', { name: "What Kept can't use" })
    .getByText(/offline/)
    .waitFor();
  assert.equal(await button(option(delays, /ride/i), /^Choose/).isDisabled(), true);

  await recovery.getByRole('switch', { checked: true }).click();
  await alert(delays, 'switched offline').waitFor();
  assert.equal(await option(delays, /Jordan/).count(), 0);
  await recovery.getByRole('switch', { checked: false }).click();
  await option(delays, /Jordan/).waitFor();
});

test('Logs shows calls as they happen in every tab, outlives a restart, and clears', async (t) => {
  const visit = await Visit.start(t);
  const tabs = [visit.page, await tabBehind(visit.page)];
  const [page, other] = tabs;
  const logged = (tab) =>
    tab.getByRole('list', { name: 'Calls' }).getByRole('listitem').filter({ hasText: 'run_task' });
  await openSetting(page, 'Logs');
  await visit.open('logs', other);
  await heading(other, 'No calls yet').waitFor();

  const { receipt_id } = await visit.ask('juggle <b>three</b> balls');
  for (const tab of tabs) await logged(tab).getByText('Study laptop').waitFor();
  await logged(page).getByText('run_task').click();
  const json = async (name) => JSON.parse(await page.getByRole('group', { name }).textContent());
  assert.deepEqual(await json('Arguments'), { task: 'juggle <b>three</b> balls', detail: true });
  assert.equal((await json('Result')).receipt_id, receipt_id);

  await visit.server.stop();
  await visit.serveAgain();
  await Promise.all(tabs.map((tab) => tab.reload()));
  for (const tab of tabs) await logged(tab).waitFor();

  await button(page, 'Clear the log').click();
  await button(dialog(page), 'Clear').click();
  for (const tab of tabs) await heading(tab, 'No calls yet').waitFor();
});
