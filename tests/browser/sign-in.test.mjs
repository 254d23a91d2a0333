import assert from 'node:assert/strict';
import { test } from 'node:test';

import { alert, button, connection, heading, link, openSetting } from './support/page.mjs';
import { DOWNLOADS, Visit } from './support/visit.mjs';

test('a link signs in once, and its secret is left nowhere a script can read', async (t) => {
  const visit = await Visit.start(t);
  const { page, server } = visit;
  const secret = server.signInUrl.split('=').at(-1);
  const readable = await page.evaluate(() =>
    JSON.stringify([location.href, document.cookie, localStorage, sessionStorage]),
  );
  assert.ok(!readable.includes(secret));

  await page.reload();
  await connection(page, 'MCP connected').waitFor();

  const stranger = await visit.newVisitor();
  await stranger.goto(server.signInUrl);
  await alert(stranger, 'has been used already').waitFor();
  await stranger.getByText('kept link', { exact: true }).waitFor();
  assert.ok(!stranger.url().includes(secret));

  await stranger.getByLabel('Paste it here').fill('not a link');
  await button(stranger, 'Sign in').click();
  await alert(stranger, "isn't a sign-in link").waitFor();
  await stranger.getByLabel('Paste it here').fill(await visit.newLink());
  await button(stranger, 'Sign in').click();
  await connection(stranger, 'MCP connected').waitFor();
});

test('a review link carries no authority, and is kept across sign-in in another tab', async (t) => {
  const visit = await Visit.start(t, { folders: { Downloads: DOWNLOADS }, signedIn: false });
  const { review_url: reviewUrl } = await visit.ask('tidy Downloads');
  await visit.page.goto(reviewUrl);
  await visit.page.getByText('Something is waiting for your decision').waitFor();
  assert.equal(await button(visit.page, 'Approve').count(), 0);

  const newTab = await visit.page.context().newPage();
  await newTab.goto(await visit.newLink());
  await button(newTab, 'Approve').waitFor();
  assert.equal(newTab.url(), reviewUrl);
  await button(visit.page, 'Approve').waitFor();

  await openSetting(newTab, 'Access');
  await button(newTab, 'Sign out').click();
  await heading(newTab, 'Sign in with a link').waitFor();
  await heading(visit.page, 'Sign in with a link').waitFor();
});

test('the demo household is labelled as simulated, and gets no folders', async (t) => {
  const visit = await Visit.start(t, { signedIn: false });
  const { page } = visit;
  await page.goto(await visit.newLink('--demo'));
  await link(page, 'Chores').click();
  await button(page, 'Check the disk').click();
  await page.getByRole('article').getByText('Simulated', { exact: true }).waitFor();

  for (const name of ['Review', 'Receipts', 'Settings']) {
    await link(page, name).click();
    await heading(page, name).waitFor();
    assert.ok(await page.getByText('Simulated household.', { exact: true }).isVisible(), name);
  }
  await openSetting(page, 'Folders');
  await heading(page, 'The demo has no folders').waitFor();
  assert.equal(await button(page, 'Add a folder').count(), 0);
});
