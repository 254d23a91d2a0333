import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { Home } from '../support/kept.mjs';
import { decode, peakOf, wavOf } from '../support/sound.mjs';
import { assertFinds, Studio } from '../support/studio.mjs';
import { ONE_IDEA } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';
import { launch } from './support/browser.mjs';
import { messagesOf, playKeyboard, plugInKeyboard } from './support/hearing.mjs';
import { playback } from './support/jams.mjs';
import { alert, button, connection, dialog, openPage } from './support/page.mjs';
import { say } from './support/talk.mjs';
import { assertUsable } from './support/usable.mjs';
import { Visit } from './support/visit.mjs';

const RATE = 44_100;
const [PITCH, LEVEL] = [440, 0.1];

// A steady, quiet note: what noise suppression would remove, and gain control would raise.
const scratch = Home.create();
after(() => scratch.close());
const heldNote = Int16Array.from(
  { length: RATE * 4 },
  (_, at) => 0x7fff * LEVEL * Math.sin((2 * Math.PI * PITCH * at) / RATE),
);
writeFileSync(scratch.path('note.wav'), wavOf(heldNote, RATE));
const browser = await launch([
  '--use-fake-device-for-media-stream',
  `--use-file-for-fake-audio-capture=${scratch.path('note.wav')}`,
]);
const WITH_MICROPHONE = { browser, permissions: ['microphone'] };

const light = (page) => page.getByRole('region', { name: 'Recording', exact: true });
const unanswered = (page) => alert(page, "Kept isn't answering");

async function startJam(visit, input = 'Microphone') {
  await visit.open('jam');
  await button(visit.page, 'Start a jam').click();
  await visit.page.getByRole('radio', { name: input }).check();
  await button(visit.page, 'Agree and record').click();
  await visit.page.waitForURL(/jam\/./);
  return { jam_id: visit.page.url().split('/').at(-1) };
}

async function secondsShown(page) {
  return Number((await light(page).getByRole('timer').textContent()).split(':')[1]);
}

async function playFor(page, seconds) {
  const wanted = (await secondsShown(page)) + seconds;
  await until('more playing', async () => (await secondsShown(page)) >= wanted, { everyMs: 100 });
  return wanted;
}

/** From the usual length of a cycle, as a busy machine's microphone may skip now and then. */
function pitchOf(samples) {
  const rises = [...samples.keys()].filter((at) => samples[at] <= 0 && samples[at + 1] > 0);
  const cycles = rises.slice(1).map((at, index) => at - rises[index]);
  return RATE / cycles.sort((a, b) => a - b)[cycles.length >> 1];
}

const stopped = (studio, jam) =>
  until('the jam to stop', async () => {
    const summary = await studio.player.call('session_summary', jam);
    return summary.state === 'stopped' && summary;
  });

test('the microphone is recorded untouched, with a light on every page, through a drop-out', async (t) => {
  const visit = await Visit.start(t, WITH_MICROPHONE);
  const { page } = visit;
  const jam = await startJam(visit);
  await page.getByRole('slider').waitFor();
  await openPage(page, 'Review', 'Receipts');
  await light(page).waitFor();

  await visit.server.kill();
  await unanswered(page).waitFor();
  await playFor(page, 1);
  await button(page, 'Keep that').click();
  await assertUsable(page, 'recording, with Kept away');
  await visit.serveAgain();
  await unanswered(page).waitFor({ state: 'detached' });
  const played = await secondsShown(page);
  await button(page, 'Stop recording').click();
  await light(page).waitFor({ state: 'detached' });

  const studio = await Studio.at(visit.server);
  const { duration, markers } = await stopped(studio, jam);
  assert.ok(duration >= played && markers.length === 1 && markers[0].t > 2);
  const stored = await studio.bytes(`/api/jams/${jam.jam_id}/audio?from=0&to=${duration}`);
  const samples = decode(stored, RATE);
  for (let second = 1; second < played; second++) {
    const part = samples.subarray(second * RATE, (second + 1) * RATE);
    assert.ok(Math.abs(peakOf(part) - LEVEL) < 0.03, `second ${second} peaks at ${peakOf(part)}`);
  }
  const pitch = pitchOf(samples.subarray(RATE));
  assert.ok(Math.abs(pitch - PITCH) < 5, `${pitch} Hz`);
});

test('playing that could not be sent outlasts a closed tab', async (t) => {
  const visit = await Visit.start(t, WITH_MICROPHONE);
  const { page } = visit;
  const jam = await startJam(visit);
  await visit.server.kill();
  await unanswered(page).waitFor();
  const played = await playFor(page, 1);
  await button(page, 'Stop recording').click();
  await page.evaluate(everythingIsStored);
  await page.close();

  await visit.serveAgain();
  await visit.open('', await page.context().newPage());
  assert.ok((await stopped(await Studio.at(visit.server), jam)).duration >= played);
});

/** Runs in the page. A read waits for the writes that were begun before it. */
const everythingIsStored = () =>
  new Promise((resolve) => {
    indexedDB.open('kept.jam').onsuccess = ({ target: { result } }) => {
      result.transaction('parcels').objectStore('parcels').count().onsuccess = () => resolve();
    };
  });

test('a MIDI keyboard is scored as it is played, and Kept can end the jam', async (t) => {
  const visit = await Visit.start(t);
  const { page } = visit;
  await plugInKeyboard(page);
  const jam = await startJam(visit, 'MIDI keyboard');
  const messages = [[0, 0xc0, 4], [0, 0xf8], [0, 0xb0, 64, 0], ...messagesOf(ONE_IDEA.notes)];
  await visit.server.kill();
  await playKeyboard(page, messages);
  await unanswered(page).waitFor();
  await visit.serveAgain();
  await connection(page, 'MCP connected').waitFor();
  await page.getByRole('article', { name: /^Near-miss at/ }).waitFor();

  const studio = await Studio.at(visit.server);
  const drawn = await studio.json(`/api/jams/${jam.jam_id}`);
  assert.equal(drawn.notes.length, ONE_IDEA.notes.length);
  assertFinds(drawn, ONE_IDEA.ideas);
  await studio.player.call('control_jam', { ...jam, action: 'stop' });
  await alert(page, 'Recording has stopped').waitFor();
  assert.equal(await light(page).count(), 0);
  assert.equal(await page.evaluate(() => window.keyboard.onmidimessage), null);
});

test('asked by voice, the page records only once the player has agreed', async (t) => {
  const { page } = await Visit.start(t, WITH_MICROPHONE);
  await say(page, 'start a jam');
  await page
    .getByRole('log')
    .getByText(/record.*\?/)
    .waitFor();
  assert.equal(await light(page).count(), 0);
  await say(page, 'yes');
  // A real click, so the conversation does not cover the light.
  await button(light(page), 'Keep that').click();
  await say(page, 'stop recording');
  await light(page).waitFor({ state: 'detached' });
});

test('a browser that cannot record says why, and no jam is begun', async (t) => {
  const visit = await Visit.start(t, { browser });
  const { page } = visit;
  await visit.open('jam');
  await page.evaluate(() => delete Navigator.prototype.requestMIDIAccess);
  await button(page, 'Start a jam').click();
  await dialog(page).getByText('This browser has no Web MIDI').waitFor();
  await assertUsable(page, 'consent');
  await button(page, 'Agree and record').click();
  await alert(page, "wasn't allowed to use the microphone").waitFor();
  await button(page, 'Cancel').click();

  // Loopback is always a secure origin, so an insecure one has to be simulated.
  await page.evaluate(() => Object.defineProperty(window, 'isSecureContext', { value: false }));
  await button(page, 'Start a jam').click();
  await dialog(page).getByText('the microphone only over HTTPS').waitFor();
  assert.deepEqual((await (await Studio.at(visit.server)).library()).jams, []);
});

/** Runs in the page. As in WebKit, a session that is only for playback refuses the microphone. */
function likeAnIphone() {
  delete Navigator.prototype.requestMIDIAccess;
  navigator.audioSession = { type: 'auto' };
  const { mediaDevices } = navigator;
  const open = mediaDevices.getUserMedia.bind(mediaDevices);
  mediaDevices.getUserMedia = (wanted) =>
    navigator.audioSession.type === 'playback'
      ? Promise.reject(new DOMException('Not for capture', 'InvalidStateError'))
      : open(wanted);
}

test('an iPhone plays past its silent switch, still records, and is told where a keyboard goes', async (t) => {
  const userAgent =
    'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1';
  const visit = await Visit.start(t, { ...WITH_MICROPHONE, userAgent, address: 'jam' });
  const { page } = visit;
  const session = () => page.evaluate(() => navigator.audioSession.type);
  await page.evaluate(likeAnIphone);
  await button(page, /^Porch light/i).click();
  await button(page, 'Take me back').click();
  await playback(page, 'Looping').waitFor();
  assert.equal(await session(), 'playback');

  await visit.open('jam');
  await button(page, 'Start a jam').click();
  const advice = await dialog(page)
    .getByText(/plug the keyboard into the computer/)
    .textContent();
  assert.doesNotMatch(advice, /Chrome|Edge|Firefox/);
  await button(page, 'Agree and record').click();
  await light(page).waitFor();
  assert.equal(await session(), 'play-and-record');
  await button(page, 'Stop recording').click();
  assert.equal(await session(), 'playback');
  await button(page, 'Stop playing').click();
  assert.equal(await session(), 'auto');
});
