import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { action, choose } from './support/delays.mjs';
import { saveRoutine } from './support/morning.mjs';
import { button, connection, dialog, heading, link, receipt } from './support/page.mjs';
import { say, transcript } from './support/talk.mjs';
import { assertUsable } from './support/usable.mjs';
import { DOWNLOADS, PHONE, PHOTOS, Visit } from './support/visit.mjs';

const themeOf = (page) =>
  page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);

for (const [screen, options] of [
  ['a light desktop', { colorScheme: 'light' }],
  ['a dark phone', { colorScheme: 'dark', ...PHONE }],
]) {
  test(`every page fits ${screen}, with no serious accessibility finding`, async (t) => {
    const folders = { Photos: PHOTOS, Downloads: DOWNLOADS, Backup: {} };
    const visit = await Visit.start(t, { folders, signedIn: false, ...options });
    const { page } = visit;
    const backup = await visit.ask('back up Photos and check the disk');
    await visit.ask('juggle');
    await visit.ask('tidy Downloads');
    await saveRoutine(visit, { startedAgo: 12 });

    await visit.open('');
    await heading(page, 'Sign in with a link').waitFor();
    await assertUsable(page, 'sign-in');
    await page.goto(visit.server.signInUrl);
    await connection(page, 'MCP connected').waitFor();

    for (const [address, drawn] of [
      ['today', link(page, /^To decide/)],
      ['today/week', heading(page, 'What Kept did')],
      ['week', page.getByText('No calendar is connected')],
      ['ask', link(page, /^Juggle/)],
      ['backups', button(page, 'Add a place')],
      ['photos', button(page, 'Choose photos')],
      ['review', button(page, 'Approve')],
      ['receipts', link(page, /^Juggle/)],
      [`receipts/${backup.receipt_id}`, receipt(page, 'Done and proven')],
      ['morning', heading(page, 'Did these happen?')],
      ['board', page.getByRole('timer')],
      ['routine', button(page, 'Add days off')],
      ['delays', link(page, 'Connect a calendar')],
      ['connections', button(page, 'Set up ntfy')],
      ['control', page.getByRole('switch').first()],
      ['logs', button(page, 'Clear the log')],
      ['folders', button(page, 'Allow')],
      ['access', button(page, 'Add someone')],
      ['settings', link(page, /^Logs/)],
      ['preferences', page.getByRole('switch').first()],
      ['voice', button(page, 'Teach a wording')],
      ['assistants', button(page, 'New token')],
    ]) {
      await visit.open(address);
      await drawn.waitFor();
      await assertUsable(page, address);
    }
    await button(page, 'New token').click();
    await assertUsable(page, 'new token');
    await button(page, 'Cancel').click();
    await say(page, 'what do I need to know');
    await transcript(page).getByText('Kept:').waitFor();
    await assertUsable(page, 'a conversation');
  });

  test(`a late morning, the routine editor and a delay fit ${screen}, and are as accessible`, async (t) => {
    const visit = await Visit.start(t, { signedIn: false });
    const page = await visit.newVisitor(await visit.newLink('--demo'), options);
    await visit.open('morning', page);
    for (const [tapped, drawn] of [
      ['Play the 7:48 slip', 'Approve'],
      ['Approve', /^Choose: .*8:05/],
    ]) {
      await button(page, tapped).click();
      await button(page, drawn).waitFor();
      await assertUsable(page, tapped);
    }
    await visit.open('routine', page);
    for (const [tapped, drawn] of [
      ['Use School morning', 'Add a busy time'],
      ['Add a busy time', 'Remove this busy time'],
      ['More about Shower (Parent)', 'Remove task'],
    ]) {
      await button(page, tapped).click();
      await button(page, drawn).waitFor();
      await assertUsable(page, tapped);
    }
    await visit.open('delays', page);
    await choose(page, /Jordan/);
    await button(action(page, 'Ask Jordan'), 'Approve').click();
    await button(page, /^Collected/).waitFor();
    await assertUsable(page, 'a delay');
    const { y } = await page.getByText('Simulated household.').boundingBox();
    assert.ok(y >= 0, 'the demo says what it is, however far down the page');
  });
}

test("the theme is the system's until chosen, and is set before the app loads", async (t) => {
  const { page } = await Visit.start(t, { colorScheme: 'dark', ...PHONE });
  assert.equal(await themeOf(page), 'dark');
  await page.emulateMedia({ colorScheme: 'light' });
  await button(page, 'Switch to dark theme').tap();
  assert.equal(await themeOf(page), 'dark');

  await page.route('**/app.js', (route) => route.abort());
  await page.reload();
  assert.equal(await themeOf(page), 'dark');
});

test('a phone reaches the pages that have no tab under More', async (t) => {
  const { page } = await Visit.start(t, PHONE);
  await button(page, 'More').tap();
  await link(dialog(page), 'Settings').tap();
  await heading(page, 'Settings').waitFor();
  assert.equal(await dialog(page).count(), 0);
});

test('the first load is under 300 KB gzipped, and gets its data by MCP', async (t) => {
  const { page, server } = await Visit.start(t, { signedIn: false });
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(server.signInUrl);
  await link(page, 'Restore from a backup').waitFor();

  const isData = (response) => response.request().resourceType() === 'fetch';
  const paths = responses.filter(isData).map((response) => new URL(response.url()).pathname);
  assert.deepEqual([...new Set(paths)], ['/api/sign-in', '/mcp', '/api/recover']);
  const files = await Promise.all(responses.filter((one) => !isData(one)).map((one) => one.body()));
  assert.ok(files.reduce((bytes, file) => bytes + gzipSync(file).length, 0) < 300_000);
});
