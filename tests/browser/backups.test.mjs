import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';

import { numberedFiles, readTree, remount, unmount, writeTree } from '../support/files.mjs';
import { confirmPhrase } from '../support/off-site.mjs';
import { Wire } from '../support/wire.mjs';
import {
  alert,
  button,
  dialog,
  fact,
  heading,
  link,
  receipt,
  refusalBeside,
  section,
} from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, PHOTOS, Visit } from './support/visit.mjs';

const proven = (page) => receipt(page, 'Done and proven');

async function approve(page) {
  await button(page, 'Approve').click();
  await proven(page).waitFor();
}

test('a day is browsed, with its place kept, and what is ticked or lost comes back', async (t) => {
  const files = { ...PHOTOS, 'school/<b>50% & more?/note.txt': 'dear all' };
  const folders = { Photos: files, Backup: {} };
  const visit = await Visit.start(t, { folders, address: 'backups', ...PHONE });
  const { home, page } = visit;
  await visit.ask('back up Photos');
  rmSync(home.path('Photos', 'beach.jpg'));
  await visit.ask('back up Photos');
  rmSync(home.path('Photos', 'school'), { recursive: true });

  await link(page, 'Browse and restore').tap();
  await link(page, 'school').tap();
  await link(page, '<b>50% & more?').tap();
  await page.getByLabel('note.txt').waitFor();
  await page.reload();
  await link(page.getByRole('navigation', { name: 'Folders above' }), '<b>50% & more?').waitFor();
  await page.goBack();
  await page.getByLabel('play.jpg').check();
  await page.getByLabel('<b>50% & more?').check();
  await assertUsable(page, 'a day of a backup');
  await button(page, 'Restore these').tap();
  await button(page, 'Preview').tap();
  assert.equal(await fact(page, 'Missing now'), '2');
  await approve(page);

  await link(page, 'Back to the files').tap();
  await page.getByLabel('Or go to a day').fill('2001-01-01');
  await alert(page, 'no backup from then').waitFor();
  await page.goBack();
  await page.getByText('1 file went or changed').tap();
  await button(page, 'Bring back 1 file').tap();
  await button(page, 'Preview').tap();
  await approve(page);
  assert.deepEqual(readTree(home.path('Photos')), files);
});

test('files spoiled all at once are put back, when their disk is seen to return', async (t) => {
  const files = numberedFiles(60);
  const visit = await Visit.start(t, { folders: { Photos: files, Backup: {} } });
  const { home, page } = visit;
  await visit.ask('back up Photos');
  writeTree(home.path('Photos'), numberedFiles(60, { bytes: 8 }));
  await visit.ask('back up Photos');
  await visit.open('backups');
  await button(page, 'That was meant').click();
  assert.equal(await fact(page, 'Changed all at once'), '60');

  unmount(home.path('Backup'));
  await page.goBack();
  await page.getByText('Not plugged in').waitFor();
  remount(home.path('Backup'));
  await button(page, 'Put the good files back').click();
  await approve(page);
  assert.equal(await fact(page, 'Replaced'), '60');
  const now = readTree(home.path('Photos'));
  for (const [name, content] of Object.entries(files)) assert.equal(now[name], String(content));
});

test('an off-site place needs the phrase typed back, and then takes a schedule', async (t) => {
  const folders = { Photos: PHOTOS, Backup: {} };
  const { home, page } = await Visit.start(t, { folders, address: 'backups' });
  await button(page, 'Add a place').click();
  const shown = dialog(page).getByRole('listitem');
  await shown.nth(11).waitFor();
  const words = await shown.allTextContents();
  await button(page, "I've written them down").click();
  const phrase = dialog(page).getByLabel('Recovery phrase');
  await phrase.fill(words.slice(1).join(' '));
  assert.equal(await shown.count(), 0);
  await button(page, 'Confirm').click();
  assert.match(await refusalBeside(page, 'Recovery phrase'), /not the recovery phrase/);
  await phrase.fill(words.join(' '));
  await button(page, 'Confirm').click();

  await page.getByLabel('Name').fill('Safe');
  await page.getByLabel('Kind of place').selectOption('folder');
  await page.getByLabel('Folder').fill(home.path('Backup', 'Locked'));
  await button(page, 'Save').click();
  await page.getByLabel('On some days of the week').check();
  for (const day of ['Thu', 'Mon']) await dialog(page).getByLabel(day).check();
  await button(page, 'Preview').click();
  await approve(page);
  await link(page.getByRole('main'), 'Backups').click();
  await button(section(page, 'On a schedule'), /^Stop: .*Monday.*Thursday/).waitFor();
});

test('a new Kept restores the household from a disk, signs in, and restores the files', async (t) => {
  const old = await Visit.start(t, { folders: { Photos: PHOTOS, Backup: {} }, signedIn: false });
  const phrase = await confirmPhrase(await Wire.to(old.server));
  await old.ask('back up Photos');
  await old.server.stop();
  rmSync(old.home.path('Photos'), { recursive: true });

  const { page } = await Visit.start(t, { address: '', ...PHONE });
  await link(page, 'Restore from a backup').tap();
  await page.getByLabel('Folder').fill(old.home.path('Nowhere'));
  await button(page, 'Restore my household').tap();
  await alert(page, /\w/).waitFor();
  await page.getByLabel('Folder').fill(old.home.path('Backup'));
  await button(page, 'Restore my household').tap();
  await heading(page, 'Your household is back').waitFor();
  await button(page, 'Restore everything').tap();
  await approve(page);
  assert.deepEqual(readTree(old.home.path('Photos')), PHOTOS);

  await button(page, 'More').tap();
  await link(dialog(page), 'Backups').tap();
  await button(page, 'Enter my phrase').tap();
  await dialog(page).getByLabel('Recovery phrase').fill(phrase);
  await button(page, 'Confirm').tap();
  await page.getByText('Written down').waitFor();
});

test("a phone's photos arrive, but not twice, and one that fails stops no other", async (t) => {
  const { home, page } = await Visit.start(t, { folders: { Photos: PHOTOS }, ...PHONE });
  const picked = { 'again.jpg': 'cake', 'lost.jpg': 'dropped', 'Zoë + me & 50%.jpg': 'smiles' };
  const sent = [];
  await page.route('**/api/uploads/*/file?*', (route) => {
    sent.push(new URL(route.request().url()).searchParams.get('name'));
    return sent.length === 1 ? route.abort() : route.continue();
  });
  await button(page, 'More').tap();
  await link(dialog(page), 'Add photos').tap();
  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Choose photos').tap();
  const chooser = await choosing;
  await chooser.setFiles(
    Object.entries(picked).map(([name, content]) => ({
      name,
      mimeType: 'image/jpeg',
      buffer: Buffer.from(content),
    })),
  );
  await button(page, 'Send 3 files').tap();
  await alert(page, 'lost.jpg').waitFor();
  assert.equal(await fact(page, 'Already there'), '1');

  await button(page, 'Send the rest').tap();
  await proven(page).waitFor();
  assert.deepEqual(sent, ['lost.jpg', 'Zoë + me & 50%.jpg', 'lost.jpg']);
  delete picked['again.jpg'];
  assert.deepEqual(readTree(home.path('Photos')), { ...PHOTOS, ...picked });
});
