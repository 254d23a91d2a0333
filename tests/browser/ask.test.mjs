import assert from 'node:assert/strict';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';

import { listFiles, MIB, readTree, sha256, writeSparseFile } from '../support/files.mjs';
import {
  alert,
  ask,
  button,
  dialog,
  fact,
  link,
  overflowsSideways,
  receipt,
  section,
  openSetting,
} from './support/page.mjs';
import { DOWNLOADS, PHONE, PHOTOS, Visit } from './support/visit.mjs';

test('a newcomer on a phone gets from nothing to a proven backup, by taps alone', async (t) => {
  const { home, page } = await Visit.start(t, PHONE);
  home.folder('Photos', PHOTOS);
  home.folder('Usb');

  for (const [step, name] of [
    ['Choose a folder', 'Photos'],
    ['Choose a backup disk', 'Usb'],
  ]) {
    await button(page, step).tap();
    await button(dialog(page), name).tap();
    await button(page, `Use “${name}”`).tap();
  }
  await button(page, 'Back up Photos now').tap();
  const slip = receipt(page, 'Done and proven');
  assert.equal(await fact(slip, 'Copied and read back'), '3');
  assert.equal(await fact(slip, 'To'), 'Usb › Photos');
  assert.deepEqual(readTree(home.path('Usb', 'Photos')), PHOTOS);
  const { y } = await slip.boundingBox();
  assert.ok(y >= -1 && y < PHONE.viewport.height - 150, 'the receipt is brought into view');

  await link(page, 'Open the full receipt').tap();
  await page.getByText('What this does not prove').waitFor();
  const hash = page.getByText(sha256('cake')).first();
  assert.equal(await hash.isVisible(), false);
  await page.getByText('birthday.jpg').tap();
  await hash.waitFor();
});

test('typed words reach the backup that a tap made, and bring a file back', async (t) => {
  const { home, page } = await Visit.start(t, { folders: { Photos: PHOTOS, Backup: {} } });
  await button(page, 'Back up Photos').click();
  assert.equal(await fact(receipt(page, 'Done and proven'), 'Copied and read back'), '3');
  await ask(page, 'back up my photos');
  assert.equal(await fact(receipt(page, 'Done and proven'), 'Unchanged, not read again'), '3');

  rmSync(home.path('Photos', 'birthday.jpg'));
  await button(page, 'Get a file back…').click();
  await page.keyboard.type('birthday\n');
  await button(page, 'Approve').click();
  assert.equal(await fact(receipt(page, 'Done and proven'), 'Same as the backup'), 'Yes');
  assert.deepEqual(readTree(home.path('Photos')), PHOTOS);
});

test('the receipt builds step by step while the work runs', async (t) => {
  const site = createServer().listen(0, '127.0.0.1');
  t.after(() => site.close().closeAllConnections());
  await once(site, 'listening');
  const visit = await Visit.start(t, { folders: { Downloads: DOWNLOADS, Backup: {} } });
  const { page } = visit;

  await openSetting(page, 'Folders');
  await page.getByLabel('Device name or address').fill(`http://127.0.0.1:${site.address().port}/`);
  await button(page, 'Allow').click();
  await button(page, 'Remove 127.0.0.1').waitFor();

  await link(page, 'Chores').click();
  const asked = once(site, 'request');
  await ask(page, `what's in Downloads and is http://127.0.0.1:${site.address().port}/ up`);
  const [, response] = await asked;
  await receipt(page, 'Working').getByText('Done and proven').waitFor();
  response.end('hello');
  assert.equal(await fact(receipt(page, 'Done and proven'), 'Status'), '200');
});

/** Starts a backup that goes on until it is stopped. */
async function startLongBackup(t) {
  const visit = await Visit.start(t, { folders: { Films: {}, Backup: {} } });
  // Sparse: it costs nothing until it is copied, and the copy is stopped almost at once.
  writeSparseFile(visit.home.path('Films', 'long.mov'), 6000 * MIB);
  await button(visit.page, 'Back up Films').click();
  await receipt(visit.page, 'Working').waitFor();
  return visit;
}

test('long work shows how far it has got, even within one large file', async (t) => {
  const { page } = await startLongBackup(t);
  await page.locator('[role=progressbar][aria-valuenow]').waitFor();
  await page.getByText(/^Backing up Films.* \d+%$/).waitFor();
});

test('long work survives a reload, and can be stopped and finished', async (t) => {
  const { home, page } = await startLongBackup(t);
  await page.reload();
  await link(section(page, 'Lately'), /Working/).click();
  await button(page, 'Stop').click();
  await receipt(page, 'Stopped part-way').waitFor();
  assert.deepEqual(listFiles(home.path('Backup', 'Films')), []);

  writeSparseFile(home.path('Films', 'long.mov'), MIB);
  await button(page, 'Finish').click();
  await button(receipt(page, 'Done and proven'), 'Check again').waitFor();
  assert.deepEqual(listFiles(home.path('Backup', 'Films')), ['long.mov']);
});

test('looking inside a folder answers with its files', async (t) => {
  const { page } = await Visit.start(t, { folders: { Photos: PHOTOS, Backup: {} } });
  await button(page, 'Look inside Photos').click();
  await page.getByRole('list', { name: 'Contents' }).getByText('beach.jpg').waitFor();
});

test('a task that Kept cannot understand, or may not do, never looks done', async (t) => {
  const { page } = await Visit.start(t, { folders: { Photos: PHOTOS, Backup: {} } });
  await ask(page, 'juggle the flaming torches');
  await receipt(page, 'Failed').waitFor();

  await ask(page, "what's in /usr/share");
  await alert(page, /\w/).waitFor();
  assert.equal(await page.getByRole('article').count(), 0);
  assert.equal(await page.getByLabel('Ask Kept').inputValue(), "what's in /usr/share");
});

test('hostile and awkward names stay text, and fit a phone', async (t) => {
  const markup = '<img src=x onerror=alert(1)><script>alert(2).pdf';
  const names = [
    markup,
    `it's "quoted".pdf`,
    'two\nlines.pdf',
    `${'long'.repeat(60)}.pdf`,
    'photo\u202egpj.pdf',
  ];
  const folder = '<b>Tom and Priya';
  const files = Object.fromEntries(names.map((name) => [name, name]));
  const { page } = await Visit.start(t, { folders: { [folder]: files, Backup: {} }, ...PHONE });

  async function assertShownAsText() {
    const moves = page.getByRole('list', { name: 'Moves' });
    for (const shown of [markup, names[1], 'two↵lines.pdf', names[3], 'photo�gpj.pdf']) {
      await moves.getByText(shown, { exact: true }).first().waitFor();
    }
    assert.equal(await page.locator('main :is(img, script, b)').count(), 0);
    assert.equal(await overflowsSideways(page), false);
  }

  await button(page, `Tidy ${folder}`).tap();
  await assertShownAsText();
  await button(page, 'Approve').tap();
  await link(receipt(page, 'Done and proven'), 'Open the full receipt').tap();
  await assertShownAsText();
});
