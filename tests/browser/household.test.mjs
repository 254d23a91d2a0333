import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readTree, removeTree } from '../support/files.mjs';
import {
  alert,
  button,
  copyable,
  dialog,
  heading,
  receipt,
  section,
  openSetting,
} from './support/page.mjs';
import { DOWNLOADS, PHOTOS, Visit } from './support/visit.mjs';

test('a folder is granted, changed and removed, and a bad one is refused', async (t) => {
  const { home, page } = await Visit.start(t);
  const photos = home.folder('Photos', PHOTOS);
  await openSetting(page, 'Folders');
  await button(page, 'Add a folder').click();
  await button(dialog(page), 'Photos').waitFor();

  await page.getByLabel("Folder on Kept's computer").fill(home.data);
  await button(page, 'Use “data”').click();
  await alert(dialog(page), /\w/).waitFor();
  await page.getByLabel("Folder on Kept's computer").fill(photos);
  await button(page, 'Use “Photos”').click();

  await button(section(page, 'Looked after'), 'Change Photos').click();
  await dialog(page).getByLabel('Name', { exact: true }).fill('Attic');
  await page.getByLabel('A backup disk').check();
  await button(page, 'Save').click();

  await button(section(page, 'Backup disks'), 'Remove Attic').click();
  await button(dialog(page), 'Remove').click();
  await page.getByText('No backup disk yet').waitFor();
  assert.deepEqual((await home.call('get_household')).folders, []);
  assert.deepEqual(readTree(photos), PHOTOS);
});

test('a replacement disk is refused until a person says that it is one', async (t) => {
  const visit = await Visit.start(t, { folders: { Photos: PHOTOS, Backup: {} } });
  const { home, page } = visit;
  await visit.ask('back up Photos');
  removeTree(home.path('Backup'));
  const disk = home.folder('Backup');
  await button(page, 'Back up Photos').click();
  await receipt(page, 'Failed').waitFor();

  await openSetting(page, 'Folders');
  await button(page, 'Replace Backup').click();
  await button(page, 'Preview').click();
  await button(page, 'Approve').waitFor();
  assert.deepEqual(readTree(disk), {});
  await button(page, 'Approve').click();
  await receipt(page, 'Done and proven').waitFor();
  assert.deepEqual(readTree(home.path('Backup', 'Photos')), PHOTOS);
});

test('a token is shown once, has the ticked scopes, and stops working when revoked', async (t) => {
  const { page, server } = await Visit.start(t);
  await openSetting(page, 'Assistants');
  await button(page, 'New token').click();
  await dialog(page).getByLabel('Name', { exact: true }).fill('Kitchen speaker');
  await page.getByRole('checkbox', { name: /^Approve/ }).check();
  await page.getByLabel('PIN for approving').fill('4821');
  await button(page, 'Make token').click();
  const token = await copyable(dialog(page), 'Token');
  assert.equal(await copyable(dialog(page), 'Address'), `${server.url}/mcp`);
  await button(page, 'Done').click();

  await section(page, 'Tokens').getByText('Can see, ask and approve').waitFor();
  await section(page, 'Tokens').getByText('PIN', { exact: true }).waitFor();
  assert.ok(!(await page.content()).includes(token));
  const speaker = await server.connect({ token });
  assert.ok(speaker.tools.has('execute_approved_action') && !speaker.tools.has('grant_folder'));

  await button(page, 'Revoke Kitchen speaker').click();
  await button(dialog(page), 'Revoke').click();
  await page.getByText('No tokens yet').waitFor();
  await assert.rejects(server.connect({ token }), { status: 401 });
});

test('a child has only the board and jams, and is signed out when removed', async (t) => {
  const visit = await Visit.start(t, { folders: { Downloads: DOWNLOADS }, address: 'access' });
  const { page } = visit;
  await button(page, 'Add someone').click();
  await dialog(page).getByLabel('Name', { exact: true }).fill('Milo');
  await page.getByRole('radio', { name: /^Child/ }).check();
  await button(dialog(page), 'Add').click();
  await button(page, 'Join as Milo').click();
  await dialog(page).getByText('--host 0.0.0.0').waitFor();
  assert.equal(await dialog(page).getByRole('img').count(), 0, 'no phone could use a QR code');
  const milo = await visit.newVisitor(await copyable(dialog(page), 'Link'));
  await button(page, 'Done').click();

  await heading(milo, 'No morning yet').waitFor();
  const places = await milo.getByRole('link').allTextContents();
  assert.deepEqual(
    places.map((place) => place.trim()),
    ['Week', 'Kitchen board', 'Jam'],
  );

  await visit.ask('tidy Downloads');

  await visit.open('review', milo);
  await heading(milo, 'For grown-ups').waitFor();
  const offered = await milo.getByRole('main').getByRole('button').allTextContents();
  assert.deepEqual(offered, ['Sign out']);

  await button(page, 'Remove Milo').click();
  await button(dialog(page), 'Remove').click();
  await heading(milo, 'Sign in with a link').waitFor();
});
