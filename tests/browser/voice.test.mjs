import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { Home } from '../support/kept.mjs';
import { wavOf } from '../support/sound.mjs';
import { startWyoming } from '../support/stand-ins/wyoming.mjs';
import { launch } from './support/browser.mjs';
import { noteSounds, sound } from './support/hearing.mjs';
import { alert, button, dialog, receipt, refusalBeside, section } from './support/page.mjs';
import { panel, say, simulateSpeech, transcript } from './support/talk.mjs';
import { DOWNLOADS, Visit } from './support/visit.mjs';

const RATE = 48_000;
const PITCH = 400;

// Half a second of sound and then silence, each time the microphone is opened.
const scratch = Home.create();
after(() => scratch.close());
const word = Int16Array.from({ length: RATE * 4 }, (_, at) =>
  at < RATE / 2 ? 12_000 * Math.sin((2 * Math.PI * PITCH * at) / RATE) : 0,
);
writeFileSync(scratch.path('word.wav'), wavOf(word, RATE));
const browser = await launch([
  '--use-fake-device-for-media-stream',
  `--use-file-for-fake-audio-capture=${scratch.path('word.wav')}`,
]);

const field = (within, label) => within.getByLabel(label, { exact: true });

/** From here, `window.tracks` lists every microphone track that the page was given. */
const noteTracks = (page) =>
  page.evaluate(() => {
    window.tracks = [];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await open(wanted);
      window.tracks.push(...stream.getTracks());
      return stream;
    };
  });

function usualCycle(samples) {
  const rises = [...samples.keys()].filter((at) => samples[at] <= 0 && samples[at + 1] > 50);
  const cycles = rises.slice(1).map((at, index) => at - rises[index]);
  return cycles.sort((a, b) => a - b)[cycles.length >> 1];
}

test('with servers at home, the browser neither recognises nor speaks', async (t) => {
  const wyoming = await startWyoming(t, { text: 'Tidy Downloads.' });
  const { page, server } = await Visit.start(t, {
    folders: { Downloads: DOWNLOADS },
    signedIn: false,
    browser,
    permissions: ['microphone'],
  });
  await simulateSpeech(page);
  await page.goto(server.signInUrl);
  await button(page, 'Talk to Kept').click();
  await panel(page).getByText('may send the audio to its maker').waitFor();
  await noteSounds(page);
  await noteTracks(page);

  const setElsewhere = (data) =>
    page.request.post(`${server.url}/api/voice`, { headers: { Origin: server.url }, data });
  await setElsewhere({ recogniser: wyoming.address, speaker: wyoming.address });
  await button(page, 'Start listening').click();
  await transcript(page).getByText('You: Tidy Downloads.').waitFor();
  wyoming.text = 'Yes.';
  await receipt(page, 'Done and proven').waitFor();
  await panel(page).getByText('The sound stays at home.').waitFor();
  assert.equal(usualCycle(wyoming.heard[0].samples), 16_000 / PITCH);
  assert.ok((await sound(page, 1)).audible);
  await transcript(page).getByText(wyoming.spoken[0].text).waitFor();

  wyoming.text = '';
  await button(page, 'Start listening').click();
  await alert(panel(page), "I didn't hear anything.").waitFor();
  assert.equal(wyoming.heard.length, 3);
  wyoming.fault = 'hangUp';
  await button(page, 'Start listening').click();
  await alert(panel(page), 'The recogniser at home did not work.').waitFor();
  await button(page, 'Start listening').click();
  await panel(page).getByText('Listening…').waitFor();
  await button(page, 'Stop listening').click();
  await alert(panel(page), /./).waitFor();
  assert.equal(await transcript(page).getByText('You:').count(), 2);
  await say(page, 'what do I need to know');
  await transcript(page).getByText('Not read aloud. The speaker at home did not work.').waitFor();

  await setElsewhere({});
  await button(page, 'Start listening').click();
  await alert(panel(page), "isn't set to listen at home").waitFor();
  await server.kill();
  await button(page, 'Start listening').click();
  await alert(panel(page), 'nothing was done').waitFor();
  assert.deepEqual(
    await page.evaluate(() => ({
      recognised: 'hear' in window,
      spoken: window.spoken,
      tracks: window.tracks.map(({ readyState }) => readyState),
    })),
    { recognised: false, spoken: [], tracks: Array(5).fill('ended') },
  );
});

test('an adult sets up the servers and satellites, and teaches a nickname', async (t) => {
  const wyoming = await startWyoming(t);
  const { home, page } = await Visit.start(t, { address: 'voice' });
  await home.call('add_member', { name: 'Leo', role: 'child' });
  const servers = section(page, 'Listening and speaking at home');
  const satellites = section(page, "Home Assistant's voice satellites");

  await field(satellites, "Home Assistant's IP address").fill('homeassistant.local');
  await field(servers, 'Recogniser').fill('the study');
  await field(servers, 'Speaker').fill(`tcp://${wyoming.address}`);
  await button(servers, 'Save').click();
  assert.match(await refusalBeside(servers, 'Recogniser'), /a name and a port/);
  await field(servers, 'Recogniser').fill(wyoming.address);
  await button(servers, 'Test').click();
  await servers.getByText('The recogniser answered.').waitFor();
  await servers.locator('option[value="en_GB-cori-high"]').waitFor({ state: 'attached' });
  await field(servers, 'Voice').fill('nobody');
  await button(servers, 'Test').click();
  await alert(servers, 'The speaker at home did not work.').waitFor();
  await field(servers, 'Voice').fill('en_GB-cori-high');
  await button(servers, 'Save').click();
  await servers.getByText('Saved.').waitFor();

  await button(satellites, 'Save').click();
  assert.match(await refusalBeside(satellites, "Home Assistant's IP address"), /IP address/);
  await field(satellites, "Home Assistant's IP address").fill('127.0.0.1');
  await field(satellites, 'The port that Kept listens on').fill(String(wyoming.port));
  await button(satellites, 'Save').click();
  assert.match(await refusalBeside(satellites, 'The port that Kept listens on'), /cannot be used/);
  await field(satellites, "Home Assistant's IP address").fill('');
  await button(satellites, 'Save').click();
  await satellites.getByText('Saved.').waitFor();
  assert.equal(await field(servers, 'Speaker').inputValue(), wyoming.address);

  const missed = '<b>Bubs</b> wibbles';
  const tooLong = 'la '.repeat(700);
  await say(page, tooLong);
  await alert(panel(page), '2,000 characters').waitFor();
  assert.equal(await page.getByLabel('Type to Kept').inputValue(), tooLong);
  await say(page, missed);
  await button(page, 'Close the conversation').click();
  await button(page, `Teach ${missed}`).click();
  assert.equal(await field(dialog(page), 'When we say').inputValue(), missed);
  await field(dialog(page), 'When we say').fill('Bubs');
  await field(dialog(page), 'It means').fill('yes');
  await button(dialog(page), 'Teach').click();
  assert.match(await refusalBeside(dialog(page), 'It means'), /cannot be taught/);
  await field(dialog(page), 'It means').fill('Leo');
  await button(dialog(page), 'Teach').click();
  await section(page, 'Our own words').getByText('Means Leo').waitFor();
  await section(page, "What I didn't understand").getByText('Nothing lately.').waitFor();
  await button(page, 'Remove Bubs').click();
  await section(page, 'Our own words').getByText('None yet.').waitFor();
});
