import assert from 'node:assert/strict';
import { test } from 'node:test';

import { listFiles, readTree } from '../support/files.mjs';
import { alert, button, connection, receipt, tabTo } from './support/page.mjs';
import { panel, say, simulateSpeech, speak, transcript } from './support/talk.mjs';
import { DOWNLOADS, PHONE, Visit } from './support/visit.mjs';

const folders = { Downloads: DOWNLOADS, Backup: {} };
const spoken = (page) => page.evaluate(() => window.spoken);

test('speech is shown as it is heard, answered aloud, and a yes is listened for', async (t) => {
  const { home, page } = await Visit.start(t, { folders, ...PHONE });
  await simulateSpeech(page);
  await page.reload();

  await button(page, 'Talk to Kept').tap();
  await panel(page).getByText('may send the audio to its maker').waitFor();
  await button(page, 'Start listening').tap();
  await speak(page, 'um tidy up my downloads please');
  await button(page, 'Approve').waitFor();
  assert.deepEqual(readTree(home.path('Downloads')), DOWNLOADS);
  const [question] = await spoken(page);
  await transcript(page).getByText(question).waitFor();

  await button(page, 'Mute replies').tap();
  await speak(page, 'yes');
  await receipt(page, 'Done and proven').waitFor();
  assert.ok(listFiles(home.path('Downloads')).every((path) => path.includes('/')));
  assert.deepEqual(await spoken(page), [question]);

  await page.reload();
  await button(page, 'Talk to Kept').tap();
  await button(page, 'Speak replies').waitFor();
  await page.evaluate(() => window.hear('back up downloads'));
  await page.evaluate(() => window.endSpeech('network'));
  await alert(panel(page), 'Type instead').waitFor();
  assert.equal(await transcript(page).textContent(), '', 'half a request is not sent');
});

test('with no recogniser it says so, the keyboard does it all, and nothing is lost', async (t) => {
  const visit = await Visit.start(t, { folders });
  const { home, page } = visit;
  await page.addInitScript(() => {
    delete window.SpeechRecognition;
    delete window.webkitSpeechRecognition;
  });
  await page.reload();
  await tabTo(page, button(page, 'Talk to Kept'));
  await page.keyboard.press('Enter');
  await panel(page).getByText('has no speech recognition').waitFor();
  assert.equal(await button(page, 'Start listening').count(), 0);

  await page.keyboard.type("don't back up <b>downloads</b>\n");
  await transcript(page).getByText('Kept:').waitFor();
  await transcript(page).getByText('<b>downloads</b>').waitFor();
  assert.deepEqual((await home.call('list_receipts')).receipts, []);
  await page.keyboard.press('Escape');
  await button(page, 'Talk to Kept').and(page.locator(':focus')).waitFor();

  await visit.server.kill();
  await connection(page, 'Not connected').waitFor();
  await say(page, 'back up downloads');
  await alert(transcript(page), 'nothing was done').waitFor();
  await visit.serveAgain();
  await button(page, 'Send').click();
  await receipt(page, 'Done and proven').waitFor();
  assert.deepEqual(readTree(home.path('Backup', 'Downloads')), DOWNLOADS);
});
