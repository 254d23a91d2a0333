import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readTree, removeTree } from '../support/files.mjs';
import { alert, ask, button, dialog, heading, link, receipt, section } from './support/page.mjs';
import { DOWNLOADS, PHOTOS, Visit } from './support/visit.mjs';

const shown = (page, name) =>
  dialog(page).getByRole('group', { name, exact: true }).getByRole('code').textContent();

test('a folder is granted, changed and removed, and a bad one is refused', async (t) => {
  const { home, page } = await Visit.start(t);
  const photos = home.folder('Photos', PHOTOS);
  await link(page, 'Folders').click();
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

  await link(page, 'Folders').click();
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
  await link(page, 'Access').click();
  await button(page, 'New token').click();
  await dialog(page).getByLabel('Name', { exact: true }).fill('Kitchen speaker');
  await page.getByRole('checkbox', { name: /^Approve/ }).check();
  await page.getByLabel('PIN for approving').fill('4821');
  await button(page, 'Make token').click();
  const token = await shown(page, 'Token');
  assert.equal(await shown(page, 'Address'), `${server.url}/mcp`);
  await button(page, 'Done').click();

  await section(page, 'Assistants').getByText('Can see, ask and approve').waitFor();
  await section(page, 'Assistants').getByText('PIN', { exact: true }).waitFor();
  assert.ok(!(await page.content()).includes(token));
  const speaker = await server.connect({ token });
  assert.ok(speaker.tools.has('execute_approved_action') && !speaker.tools.has('grant_folder'));

  await button(page, 'Revoke Kitchen speaker').click();
  await button(dialog(page), 'Revoke').click();
  await page.getByText('No assistant is connected yet').waitFor();
  await assert.rejects(server.connect({ token }), { status: 401 });
});

test('a child can ask but not approve or manage, and is signed out when removed', async (t) => {
  const visit = await Visit.start(t, { folders: { Downloads: DOWNLOADS } });
  const { page } = visit;
  await link(page, 'Access').click();
  await button(page, 'Add someone').click();
  await dialog(page).getByLabel('Name', { exact: true }).fill('Milo');
  await page.getByRole('radio', { name: /^Child/ }).check();
  await button(dialog(page), 'Add').click();
  await button(page, 'Sign-in link for Milo').click();
  const milo = await visit.newVisitor(await shown(page, 'Link'));
  await button(page, 'Done').click();

  await ask(milo, 'tidy Downloads');
  await milo.getByText('Waiting for a grown-up').waitFor();
  assert.equal(await button(milo, 'Approve').count(), 0);
  await link(page, 'Review 1 waiting').waitFor();

  for (const [name, offered] of [
    ['Receipts', []],
    ['Folders', []],
    ['Access', ['Sign out']],
  ]) {
    await link(milo, name).click();
    await heading(milo, name).waitFor();
    assert.deepEqual(await milo.getByRole('main').getByRole('button').allTextContents(), offered);
  }

  await button(page, 'Remove Milo').click();
  await button(dialog(page), 'Remove').click();
  await heading(milo, 'Sign in with a link').waitFor();
});
