import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { test } from 'node:test';

import { midiFile } from '../support/jams/midi-file.mjs';
import { decode, wavFile, wavOf } from '../support/sound.mjs';
import { Studio } from '../support/studio.mjs';
import { ONE_IDEA, TWO_IDEAS } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';
import { downloadBy, idea, justChanged, playback, row } from './support/jams.mjs';
import { button, dialog, fact, inView, link, receipt, section } from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

async function openJam(visit, name, bytes) {
  const studio = await Studio.at(visit.server);
  const jam = await studio.upload(name, bytes);
  await visit.open(`jam/${jam.jam_id}`);
  return { jam, studio, summary: () => studio.player.call('session_summary', jam) };
}

test('on a phone, one idea is kept, unkept and exported twice, and outlasts its jam', async (t) => {
  const visit = await Visit.start(t, PHONE);
  const { page } = visit;
  const { summary } = await openJam(visit, 'keys.mid', midiFile(TWO_IDEAS));
  const first = idea(page, await idea(page).getAttribute('aria-label'));
  await row(first.getByRole('list', { name: 'Chords' }), /major/)
    .first()
    .waitFor();

  await button(first, 'Keep').click();
  await first.getByText('Kept', { exact: true }).waitFor();
  await inView(justChanged(page, /Kept at 0:\d\d/));
  await assertUsable(page, 'an idea just kept');
  await button(justChanged(page), 'Undo').click();
  await page.getByText('2 near-misses').waitFor();
  assert.deepEqual((await summary()).markers, []);

  const midi = await downloadBy(page, button(first, 'Export MIDI'));
  await justChanged(page, /\d bars of 4 beats · 120 bpm/).waitFor();
  await page.getByText('1 near-miss').waitFor();
  const wav = await downloadBy(page, button(first, 'Export WAV'));
  assert.equal(wav.name, midi.name.replace(/mid$/, 'wav'));
  await link(page, `Download ${wav.name}`).waitFor();
  await assertUsable(page, 'an idea just exported');

  rmSync((await summary()).moments.find(({ name }) => name === wav.name).path);
  await button(page, /^Near-miss 1/).click();
  await button(page, 'Keep').click();
  await row(page, wav.name).getByText('Missing').waitFor();
  assert.equal(await link(page, `Download ${wav.name}`).count(), 0);

  await button(page, 'Delete this jam').click();
  await dialog(page).getByText('1 mark that you never exported will be lost.').waitFor();
  await assertUsable(page, 'deleting a jam');
  await page.getByLabel('Keep its moments').check();
  await dialog(page).getByText('will be saved first').waitFor();
  await button(dialog(page), 'Delete').click();
  await link(page, /^keys.mid Deleted/).click();
  await page.getByText('This recording was deleted').waitFor();
  assert.equal(await link(page, /^Download/).count(), 2);
  await assertUsable(page, 'a deleted jam');
});

test('a take of over two minutes plays, and is exported as sound in parts', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  const rate = 8000;
  const hum = Int16Array.from({ length: 130 * rate }, (_, at) => 8000 * Math.sin(at / 4));
  await openJam(visit, 'drone.wav', wavOf(hum, rate));
  await button(page, 'Hear: Take 1').click();
  await playback(page, /Playing 0:00 to 2:(09|10)/).waitFor();
  await button(page, 'Export: Take 1').click();
  await assertUsable(page, 'a long take');
  const { bytes } = await downloadBy(page, button(dialog(page), /^1:0\d to 2:/));
  assert.ok(Math.abs(decode(bytes, rate).length / rate - 65) < 3);
});

test('sound is warned of before it expires, and can be kept for good; MIDI stays', async (t) => {
  const visit = await Visit.start(t, { at: '2026-10-20 12:00', args: ['--check-every', '0.05'] });
  const { page, home } = visit;
  await home.call('set_jam_retention', { days: 2 });
  const { studio } = await openJam(visit, 'keys.mid', midiFile(ONE_IDEA));
  await idea(page).waitFor();
  assert.doesNotMatch(await page.getByRole('main').textContent(), /expire|for good/i);
  const sound = wavFile(ONE_IDEA);
  await studio.upload('precious.wav', sound);
  const { jam_id } = await studio.upload('passing.wav', sound);

  visit.setClock('2026-10-21 13:00');
  await visit.open('jam');
  await button(page, 'Keep for good: passing.wav').waitFor();
  await assertUsable(page, 'about to expire');
  await button(page, 'Keep for good: precious.wav').click();
  await link(page, /^precious.wav Kept for good/).waitFor();
  await link(page, 'Open: passing.wav').click();
  await button(page, 'Keep for good').click();
  await button(page, 'Let it expire').click();
  await page.getByText('This recording expires').waitFor();
  await assertUsable(page, 'a jam that expires');
  await button(page, 'Keep').click();
  await justChanged(page, 'Kept at').waitFor();

  let day = 22;
  await until(
    'the recording to expire',
    async () => {
      visit.setClock(`2026-10-${day++} 14:00`);
      return (await studio.player.call('session_summary', { jam_id })).state === 'expired';
    },
    { everyMs: 250 },
  );
  await page.getByText('This recording has expired').waitFor();
  await link(section(page, 'What you kept'), /^Download/).waitFor();
  await visit.open('receipts');
  await link(page, /passing.wav/)
    .first()
    .click();
  assert.equal(await fact(receipt(page, 'Done and proven'), 'Files left on the disk'), '0');
  await assertUsable(page, 'the receipt of an expiry');

  await visit.open('preferences');
  await page.getByRole('switch', { name: /recording/i }).waitFor();
});
