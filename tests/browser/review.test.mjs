import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

import { listFiles, numberedFiles, readTree, writeTree } from '../support/files.mjs';
import { until } from '../support/until.mjs';
import {
  alert,
  button,
  connection,
  fact,
  link,
  receipt,
  section,
  tabTo,
  openSetting,
  tabBehind,
} from './support/page.mjs';
import { DOWNLOADS, Visit } from './support/visit.mjs';

const looseFiles = (folder) => listFiles(folder).filter((path) => !path.includes('/'));

test('a proposal arrives live, shows every move, and is decided once for all tabs', async (t) => {
  const files = Object.fromEntries(
    Object.entries(numberedFiles(120)).map(([name, bytes]) => [name, String(bytes)]),
  );
  const visit = await Visit.start(t, { folders: { Downloads: files } });
  const { home, page } = visit;
  const otherTab = await tabBehind(page);
  await visit.open('review', otherTab);
  await otherTab.getByText('Nothing is waiting').waitFor();

  await visit.ask('tidy Downloads');
  await link(page, 'Review 1 waiting').click();
  for (const shown of [50, 100, 120]) {
    await button(page, 'Show more').click();
    await page.getByText(`Showing ${shown} of 120`).waitFor();
  }
  const moves = await page
    .getByRole('list', { name: 'Moves' })
    .getByText(/^file-/)
    .allTextContents();
  assert.deepEqual(moves.sort(), Object.keys(files).sort());
  assert.deepEqual(readTree(home.path('Downloads')), files);

  await button(otherTab, 'Approve').dblclick();
  for (const tab of [page, otherTab]) {
    assert.match(await fact(receipt(tab, 'Done and proven'), 'Approved by'), /in the web app$/);
    await link(tab, 'Review').waitFor();
    assert.equal(await tab.getByRole('alert').count(), 0);
  }
  assert.deepEqual(looseFiles(home.path('Downloads')), []);

  await button(page, 'Undo').click();
  await button(page, 'Approve').click();
  await receipt(page, 'Done and proven').waitFor();
  assert.deepEqual(readTree(home.path('Downloads')), files);
});

test('a declined or out-of-date proposal moves nothing, and says so', async (t) => {
  const visit = await Visit.start(t, { folders: { Downloads: DOWNLOADS, Backup: {} } });
  const { home, page } = visit;
  await button(page, 'Tidy Downloads').click();
  await button(page, 'Decline').click();
  assert.match(await fact(receipt(page, 'Declined'), 'Declined by'), /in the web app$/);

  await button(page, 'Tidy Downloads').click();
  await button(page, 'Approve').waitFor();
  writeTree(home.path('Downloads'), { 'late.pdf': 'after the preview' });
  await button(page, 'Approve').click();
  await page.getByRole('article').getByText('Out of date', { exact: true }).waitFor();
  assert.equal(await button(page, 'Approve').count(), 0);
  assert.equal(looseFiles(home.path('Downloads')).length, 4);

  await visit.open('review/no-such-plan');
  await alert(page, /\w/).waitFor();
});

test('"always allow this" makes a rule, which one tap revokes', async (t) => {
  const visit = await Visit.start(t, { folders: { Downloads: DOWNLOADS, Backup: {} } });
  const { home, page } = visit;
  await button(page, 'Tidy Downloads').click();
  await page.getByLabel('Always allow this').check();
  await button(page, 'Approve').click();
  await page.getByText('From now on Kept does this without asking').waitFor();
  await receipt(page, 'Done and proven').waitFor();

  writeTree(home.path('Downloads'), { 'later.pdf': 'tidied by the rule' });
  await button(page, 'Tidy Downloads').click();
  await receipt(page, 'Done and proven')
    .getByText(/by a standing rule$/)
    .waitFor();

  await openSetting(page, 'Access');
  const revoke = button(section(page, 'Standing rules'), /^Revoke rule.*Downloads/);
  await revoke.click();
  await revoke.waitFor({ state: 'detached' });
  writeTree(home.path('Downloads'), { 'last.pdf': 'waits for a yes' });
  assert.equal((await visit.ask('tidy Downloads')).actions[0].status, 'proposed');
});

test('a tidy-up cut short by a crash offers Finish and Put back', async (t) => {
  const total = 3000;
  const visit = await Visit.start(t, { folders: { Downloads: numberedFiles(total), Backup: {} } });
  const { home, page } = visit;
  await button(page, 'Tidy Downloads').click();
  const started = until(
    'the first moves',
    () => readdirSync(home.path('Downloads')).length < total,
    {
      everyMs: 1,
    },
  );
  await Promise.all([button(page, 'Approve').click(), started.then(() => visit.server.kill())]);
  await connection(page, 'Not connected').waitFor();
  await visit.serveAgain();

  await button(receipt(page, 'Stopped part-way'), 'Put back').waitFor();
  await button(page, 'Finish').click();
  await button(page, 'Approve').click();
  await receipt(page, 'Done and proven').waitFor();
  assert.equal(listFiles(home.path('Downloads')).length, total);
  assert.deepEqual(looseFiles(home.path('Downloads')), []);
});

test('asking and approving need only the keyboard', async (t) => {
  const { page } = await Visit.start(t, { folders: { Downloads: DOWNLOADS, Backup: {} } });
  const press = async (target) => {
    await tabTo(page, target);
    await page.keyboard.press('Enter');
  };
  await page.reload();
  await press(button(page, 'Skip to the page'));
  await page.keyboard.press('Tab');
  await page.keyboard.type('tidy Downloads\n');
  await press(button(page, 'Approve'));
  await receipt(page, 'Done and proven').waitFor();
  assert.match(await page.evaluate(() => document.activeElement.textContent), /^Done and proven/);

  await press(link(page, 'Settings'));
  await press(link(page, /^Folders/));
  await press(button(page, 'Add a folder'));
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Escape');
  await button(page, 'Add a folder').and(page.locator(':focus')).waitFor();
});
