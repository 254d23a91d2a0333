import assert from 'node:assert/strict';
import { test } from 'node:test';

import { midiFile } from '../support/jams/midi-file.mjs';
import { decode, midiEvents, wavFile } from '../support/sound.mjs';
import { ONE_IDEA, TWO_IDEAS } from '../support/tunes.mjs';
import { noteSounds, sound } from './support/hearing.mjs';
import { choose, downloadBy, drop, idea, playback } from './support/jams.mjs';
import { alert, button, dialog, heading, link, receipt, section, tabTo } from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

test('a recording is added with consent, heard, exported, backed up and deleted', async (t) => {
  const visit = await Visit.start(t, { folders: { Backup: {} } });
  const { page } = visit;
  await visit.open('jam');
  await choose(page, { 'shopping.wav': Buffer.from('eggs and milk') });
  await button(page, 'Agree and add').click();
  await alert(dialog(page), /shopping.wav.*not music data/).waitFor();
  await button(page, 'Cancel').click();
  await page.getByText('No jams yet.').waitFor();

  await choose(page, { '<b>Tuesday.wav': wavFile(TWO_IDEAS) });
  await button(page, 'Agree and add').click();
  await heading(page, '<b>Tuesday.wav').waitFor();
  await idea(page)
    .getByText(/went back to the loop/)
    .waitFor();
  await assertUsable(page, 'a jam');

  await noteSounds(page);
  const timeline = page.getByRole('slider');
  const { width } = await timeline.boundingBox();
  await timeline.click({ position: { x: (width * 40.5) / 60, y: 60 } });
  await playback(page, 'Playing 0:40 to 1:00').waitFor();
  assert.ok((await sound(page, 0)).audible);
  await page.getByRole('article', { name: /^Near-miss at 0:(39|4\d)/ }).waitFor();

  const { name, bytes } = await downloadBy(page, button(page, 'Export WAV'));
  assert.match(name, /\.wav$/);
  const seconds = decode(bytes, 8000).length / 8000;
  assert.ok(seconds > 5 && seconds < 10.5, `six seconds, widened to whole bars, last ${seconds}`);
  await page.getByText('1 near-miss').waitFor();
  assert.deepEqual((await downloadBy(page, link(page, `Download ${name}`))).bytes, bytes);
  await button(page, /^Near-miss 1/).click();
  await button(page, 'Keep').click();
  await page.getByText('No near-miss outside what you kept').waitFor();

  await link(page, 'All jams').click();
  await button(page, 'Change how long recordings are kept').click();
  await page.getByLabel('Keep sound recordings').selectOption('For 7 days');
  await button(page, 'Save').click();
  await page.getByText('Sound is stored for 7 days').waitFor();
  await button(page, 'Back these up').click();
  await receipt(page, 'Done and proven').waitFor();

  await visit.open('jam');
  await link(section(page, 'Your jams'), /^<b>Tuesday/).click();
  await button(page, 'Delete this jam').click();
  await button(dialog(page), 'Delete').click();
  await page.getByText('No jams yet.').waitFor();
});

test('a MIDI file is dropped in, then played and exported by keyboard', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  await visit.open('jam');
  await drop(page, [{ name: 'keys.mid', bytes: midiFile(ONE_IDEA) }]);
  await tabTo(page, button(page, 'Agree and add'));
  await page.keyboard.press('Enter');

  await noteSounds(page);
  await tabTo(page, page.getByRole('slider'));
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await playback(page, 'Playing 0:02').waitFor();
  assert.ok((await sound(page, 0)).audible);
  await page.keyboard.press('Enter');
  await section(page, 'Playback').waitFor({ state: 'detached' });

  await tabTo(page, button(page, 'Export MIDI'));
  const { bytes } = await downloadBy(page, { click: () => page.keyboard.press('Enter') });
  assert.ok(midiEvents(bytes).filter(({ status }) => status === 0x90).length >= 40);
});

test('"take me back" from an assistant loops on whichever page is open', async (t) => {
  const visit = await Visit.start(t, { colorScheme: 'dark', ...PHONE });
  const { page } = visit;
  await visit.open('jam');
  await button(page, /^Neon corridor/i).waitFor();
  await assertUsable(page, 'the library');
  await button(page, /^Neon corridor/i).click();
  await page.getByText('Synthesised demo.').waitFor();
  await idea(page)
    .getByText(/went back to/)
    .waitFor();
  const jam = { jam_id: page.url().split('/').at(-1) };

  await noteSounds(page);
  await visit.open('receipts');
  const { cue } = await (await visit.owner()).call('resume_near_miss', jam);
  await playback(page, 'Looping').waitFor();
  const { seconds, loop, audible } = await sound(page, 0);
  assert.ok(loop && audible && Math.abs(seconds - (cue.to - cue.from)) < 0.1);
  await link(section(page, 'Playback'), /^Neon corridor/i).click();
  await idea(page)
    .getByText(/went back to/)
    .waitFor();
  await assertUsable(page, 'a jam on a phone');

  await page.reload();
  await idea(page)
    .getByText(/went back to/)
    .waitFor();
  assert.equal(await section(page, 'Playback').count(), 0, 'an old cue is not played again');
});
