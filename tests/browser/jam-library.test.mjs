import assert from 'node:assert/strict';
import { test } from 'node:test';

import { midiFile } from '../support/jams/midi-file.mjs';
import { Studio } from '../support/studio.mjs';
import { tune } from '../support/tunes.mjs';
import { noteSounds, sound } from './support/hearing.mjs';
import { downloadBy, drop, idea, playback, row } from './support/jams.mjs';
import {
  alert,
  button,
  dialog,
  heading,
  inView,
  link,
  refusalBeside,
  section,
} from './support/page.mjs';
import { assertUsable } from './support/usable.mjs';
import { PHONE, Visit } from './support/visit.mjs';

const IN_D_MINOR = [62, 65, 69, 67, 65, 64, 62, 69, 74, 72, 70, 69, 67, 70, 69, 65, 64, 61, 64, 62];

function air(semitones, bpm) {
  const beat = 60 / bpm;
  const notes = IN_D_MINOR.map((key, index) => ({
    start: index * beat,
    end: (index + 0.9) * beat,
    key: key + semitones,
    velocity: 80,
    channel: 0,
  }));
  return midiFile({ notes });
}

const dated = (name, bytes, date) => ({ name, bytes, lastModified: Date.parse(`${date}T15:00Z`) });

test('old files are dropped in together, then found by date, key and tune', async (t) => {
  const visit = await Visit.start(t, { ...PHONE, address: 'jam' });
  const { page } = visit;
  const files = [
    dated('first.mid', air(0, 100), '2025-03-04'),
    dated('notes.aac', Buffer.from('eggs and milk'), '2025-03-05'),
    dated('higher.mid', air(2, 140), '2025-03-09'),
  ];
  await drop(page, files);
  await drop(page, [files[0], dated('again.mid', air(0, 100), '2025-04-01')]);
  await heading(page, 'May Kept store these 4 recordings?').waitFor();
  await button(page, 'Agree and add').click();
  await link(dialog(page), 'again.mid').waitFor();
  await alert(row(dialog(page), 'notes.aac'), 'not music data').waitFor();
  await assertUsable(page, 'several files');
  await button(page, 'Try again').click();
  await button(page, 'Done').click();
  assert.equal(await link(section(page, 'Your jams'), /\.mid/).count(), 3);
  assert.match(await page.locator('[type=file]').getAttribute('accept'), /\.aac,\.amr,\.caf/);

  const recurring = row(section(page, 'You keep coming back to'), 'Played on 3 days');
  await noteSounds(page);
  await button(recurring, /^Hear: (9 March|March 9)/).click();
  assert.ok((await sound(page, 0)).audible);
  await link(playback(page), 'higher.mid').waitFor();
  await button(page, 'Stop playing').click();

  await page.getByText('Search by date, key or tempo').click();
  await page.getByLabel('Key', { exact: true }).selectOption('D minor');
  await button(page, 'Search').click();
  await page.getByText('2 found').waitFor();
  await page.getByLabel('To', { exact: true }).fill('2025-03-31');
  await page.getByLabel('Tempo, roughly').fill('980');
  await button(page, 'Search').click();
  assert.match(await refusalBeside(page, 'Tempo, roughly'), /400/);
  await page.getByLabel('Tempo, roughly').fill('98');
  await button(page, 'Search').click();
  await page.getByText('1 found').waitFor();
  await assertUsable(page, 'a search');
  await link(row(page, 'D minor · 100 bpm · first.mid'), /^Open/).click();
  await inView(idea(page, /^Passage/).getByText(/^Passage/));

  await link(page, 'More like this: Take 1').click();
  await row(page, 'higher.mid').getByText('2 semitones higher').waitFor();
  await assertUsable(page, 'more like this');
  await page.goBack();
  await page.goBack();
  await page.getByText('1 found').waitFor();
});

test('guesses are named as guesses, beside the last thing played and the takes', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  const studio = await Studio.at(visit.server);
  const played = tune('loop', 'loop', 'idea', ...Array(4).fill('rest'), 'loop');
  const { jam_id } = await studio.upload('evening.mid', midiFile(played));
  for (let index = 0; index < 11; index++) await studio.upload(`${index}.mid`, air(index, 120));
  await visit.open('jam');
  await button(page, 'Show more jams').click();
  await link(page, /^evening.mid/).click();
  await page.waitForURL(new RegExp(jam_id));

  await page.getByText(/^No near-miss.*guess/).waitFor();
  const guess = idea(page, /^A guess at 0:3\d/);
  await guess.getByRole('list', { name: 'How it went' }).waitFor();
  assert.doesNotMatch(await guess.textContent(), /went back|Safe loop|In the loop/);
  await assertUsable(page, 'a guess');

  await button(page, 'The last thing I played').click();
  await button(idea(page, /^The last thing you played/), 'Take me back').click();
  await playback(page, /Looping 0:5[34] to 1:(09|10)/).waitFor();
  await row(page, 'Take 2')
    .getByText(/(C major|A minor) · 120 bpm/)
    .waitFor();
  assert.match((await downloadBy(page, button(page, 'Export: Take 2'))).name, /120bpm\.mid$/);
  await assertUsable(page, 'the last thing played');
});
