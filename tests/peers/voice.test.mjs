// The families' sentences, spoken by Piper and heard by Whisper, both through Kept's own routes.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';

import { toLines } from '../support/departure.mjs';
import { writeTree } from '../support/files.mjs';
import { Home } from '../support/kept.mjs';
import { readSentences, tally } from '../support/sentences.mjs';
import { inPeers, isVerbose, setting } from './installed.mjs';
import { noise, SNR_DB } from './noise.mjs';
import { RATE, startPiper, startWhisper, VoiceRoutes, VOICES } from './speech.mjs';
import { heardSentences } from './transcripts.mjs';

const FAMILIES = ['chicago', 'leeds'];
const MOST_POINTS_LOST = 10;
const MOST_PERCENT_WRONG = 2;
const WHISPER = basename(setting('KEPT_WHISPER'));

const serve = async (t) => VoiceRoutes.of(await Home.create(t).serve());

const percent = (judged, verdict) => (100 * tally(judged)[verdict]) / judged.length;

function rowOf(name, heard) {
  const score = (judged) =>
    ['right', 'wrong']
      .map((verdict) => `${tally(judged)[verdict]} (${percent(judged, verdict).toFixed(1)}%)`)
      .map((cell) => cell.padStart(14))
      .join('');
  const typed = heard.map(({ asTyped }) => asTyped);
  return `${name.padEnd(22)}${String(heard.length).padStart(5)}${score(typed)}${score(heard)}`;
}

function report(heard) {
  console.log(`The voices are synthetic: Piper's, in white noise at ${SNR_DB} dB SNR.`);
  const seconds = heard.map((each) => each.seconds).sort((a, b) => a - b)[heard.length >> 1];
  console.log(`${WHISPER} took ${seconds.toFixed(1)} s for the median sentence.`);
  console.log(`${'cases'.padStart(27)}   typed right   typed wrong   heard right   heard wrong`);
  for (const name of [...FAMILIES, ...VOICES]) {
    const some = heard.filter(({ family, voice }) => [family, voice].includes(name));
    console.log(rowOf(name, some));
  }
  console.log(rowOf('all', heard));
  if (!isVerbose) return;
  for (const { verdict, asTyped, typed, text, voice, reading } of heard) {
    if (verdict === 'right') continue;
    console.log(`${verdict} (${asTyped.verdict} when typed): ${typed}`);
    console.log(`  ${voice}: ${text}\n  ${JSON.stringify(reading)}`);
  }
}

test('Kept with real Piper and Whisper', async (t) => {
  const [kept, piper, whisper] = await Promise.all([
    serve(t),
    startPiper(t),
    startWhisper(t, 'chicago'),
  ]);
  const settings = { speaker: piper.address, recogniser: whisper.address };
  await kept.set(settings);

  await t.test('passes its own Test, and lists the voices', async () => {
    const { recogniser, speaker } = await kept.post('/api/voice/test', settings);
    assert.ok(recogniser.ok && speaker.ok, `${recogniser.message} ${speaker.message}`);
    for (const voice of VOICES) assert.ok(speaker.voices.includes(voice), voice);
  });

  await t.test('hears back what it speaks', async () => {
    const heard = await kept.hear(await kept.speak('It is time to leave for school.'));
    assert.match(heard, /time to leave for school/i);
  });

  await t.test('makes no words of silence or of noise', async () => {
    assert.equal(await kept.hear(new Int16Array(3 * RATE)), '');
    // Kept itself takes the first for silence. The others reach Whisper.
    for (const level of [50, 300, 3000])
      assert.equal(await kept.hear(noise(3 * RATE, level, 'a room')), '', `noise at ${level}`);
  });
});

test('sentences are understood nearly as well when spoken', async (t) => {
  const kept = await serve(t);
  const heard = [];
  for (const family of FAMILIES) {
    const cases = await heardSentences(t, kept, family);
    writeTree(inPeers('heard', WHISPER), { [`${family}.jsonl`]: toLines(cases) });
    const [typed, spoken] = await Promise.all([
      readSentences(family),
      readSentences(family, cases),
    ]);
    heard.push(...spoken.map((each, index) => ({ ...each, family, asTyped: typed[index] })));
  }
  report(heard);

  const typed = heard.map(({ asTyped }) => asTyped);
  const lost = percent(typed, 'right') - percent(heard, 'right');
  const wrong = percent(heard, 'wrong');
  assert.ok(
    lost <= MOST_POINTS_LOST && wrong <= MOST_PERCENT_WRONG,
    `${lost.toFixed(1)} points are lost (at most ${MOST_POINTS_LOST}), ` +
      `and ${wrong.toFixed(1)}% are wrong (at most ${MOST_PERCENT_WRONG}%)`,
  );
});
