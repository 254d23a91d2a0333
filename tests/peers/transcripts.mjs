// What Whisper writes for a family's sentences. Clips and transcripts are kept in the peers'
// folder, since Piper never says a thing the same way twice and hearing them all takes minutes.
import { appendFileSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { basename } from 'node:path';

import { fromLines, toLines } from '../support/departure.mjs';
import { readText, sha256, writeTree } from '../support/files.mjs';
import { sentencesOf } from '../support/sentences.mjs';
import { decode, wavOf } from '../support/sound.mjs';
import { inPeers, setting } from './installed.mjs';
import { inNoise, SNR_DB } from './noise.mjs';
import { RATE, startPiper, startWhisper, VOICES, whisperFlags } from './speech.mjs';

const CACHE = inPeers('transcripts.jsonl');

const clipOf = ({ text, voice }) =>
  inPeers('clips', `${voice}-${SNR_DB}dB-${sha256(text).slice(0, 16)}.wav`);

async function record(t, kept, cases) {
  const missing = cases.filter((each) => !existsSync(clipOf(each)));
  if (missing.length === 0) return;
  console.error(`Speaking ${missing.length} sentences`);
  const piper = await startPiper(t);
  // A voice at a time, as Piper takes a second to change.
  for (const voice of VOICES) {
    await kept.set({ speaker: piper.address, voice });
    for (const each of missing.filter((one) => one.voice === voice)) {
      const samples = inNoise(await kept.speak(each.text), each.text);
      writeTree(inPeers('clips'), { part: wavOf(samples, RATE) });
      renameSync(inPeers('clips/part'), clipOf(each));
    }
  }
}

/** The family's cases with the transcript as `text`, and also `typed`, `voice` and `seconds`. */
export async function heardSentences(t, kept, family) {
  const cases = sentencesOf(family).map((each, index) => ({
    ...each,
    voice: VOICES[index % VOICES.length],
  }));
  await record(t, kept, cases);

  const model = [basename(setting('KEPT_WHISPER')), ...whisperFlags(family)].join(' ');
  const cached = existsSync(CACHE) ? fromLines(readText(CACHE)) : [];
  const known = new Map(cached.filter((one) => one.model === model).map((one) => [one.clip, one]));
  const heard = [];
  let whisper;
  for (const each of cases) {
    const wav = readFileSync(clipOf(each));
    const clip = sha256(wav);
    if (!known.has(clip)) {
      if (!whisper) {
        console.error(`Hearing ${family} with ${model}`);
        whisper = await startWhisper(t, family);
        await kept.set({ recogniser: whisper.address });
      }
      const samples = decode(wav, RATE);
      const began = Date.now();
      const text = await kept.hear(samples);
      known.set(clip, { model, clip, text, seconds: (Date.now() - began) / 1000 });
      appendFileSync(CACHE, toLines([known.get(clip)]));
    }
    const { text, seconds } = known.get(clip);
    heard.push({ ...each, text, typed: each.text, seconds });
  }
  return heard;
}
