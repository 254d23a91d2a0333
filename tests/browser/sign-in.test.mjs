import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  alert,
  button,
  connection,
  heading,
  link,
  openSetting,
  section,
  tabBehind,
} from './support/page.mjs';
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

  for (const name of ['Week', 'Review', 'Settings']) {
    await link(page, name).click();
    await heading(page, name).waitFor();
    assert.ok(await page.getByText('Simulated household.', { exact: true }).isVisible(), name);
  }
  await openSetting(page, 'Folders');
  await heading(page, 'The demo has no folders').waitFor();
  assert.equal(await button(page, 'Add a folder').count(), 0);
});

test("another person's link asks first, and is still good if the answer is no", async (t) => {
  const visit = await Visit.start(t, { address: 'access' });
  const { home, page } = visit;
  await home.call('add_member', { name: 'Milo', role: 'child' });
  const joining = await visit.newLink('--member', 'Milo');
  const tab = await tabBehind(page);

  await tab.goto(joining);
  await heading(tab, 'This link is for Milo').waitFor();
  await button(tab, 'Stay as Owner').click();
  await connection(tab, 'MCP connected').waitFor();
  await page.getByText('Signed in as Owner').waitFor();

  await tab.goto(joining);
  await button(tab, 'Switch to Milo').click();
  for (const each of [tab, page]) await heading(each, 'Kitchen board').waitFor();
});

test("a new sign-in opens on that person's home page, not on the last one's", async (t) => {
  const visit = await Visit.start(t, { address: 'logs' });
  const { home, page } = visit;
  await home.call('add_member', { name: 'Milo', role: 'child' });
  await page.reload();
  await heading(page, 'Logs').waitFor();
  const [{ credential_id }] = (await home.call('get_access')).credentials;
  await home.call('revoke_credential', { credential_id });
  await heading(page, 'Sign in with a link').waitFor();

  await page.reload();
  await page.getByLabel('Paste it here').fill(await visit.newLink('--member', 'Milo'));
  await button(page, 'Sign in').click();
  await heading(page, 'Kitchen board').waitFor();
});

test('a phone that is in the demo is signed out with its home sign-in', async (t) => {
  const visit = await Visit.start(t, { address: 'access' });
  const { home, page } = visit;
  await home.call('add_member', { name: 'Priya', role: 'adult' });
  const phone = await visit.newVisitor(await visit.newLink('--member', 'Priya'));
  await link(phone, 'Settings').click();
  await button(phone, 'Try the demo').click();
  await section(phone, 'Things to try').waitFor();

  await button(page, /^Sign out .*Priya/).click();
  await button(page.getByRole('dialog'), 'Sign out').click();
  await heading(phone, 'Sign in with a link').waitFor();
  assert.equal(await phone.getByRole('alert').count(), 0);
});
