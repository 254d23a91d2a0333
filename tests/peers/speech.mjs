// Real Piper and faster-whisper, and Kept's routes to them.
import assert from 'node:assert/strict';

import { householdOf } from '../support/families.mjs';
import { launch, LOOPBACK } from '../support/peers/launch.mjs';
import { bytesOf, decode } from '../support/sound.mjs';
import { Wire } from '../support/wire.mjs';
import { inPeers, setting, THREADS } from './installed.mjs';

export const VOICES = ['en_US-ljspeech-medium', 'en_US-john-medium', 'en_GB-cori-high'];
export const RATE = 16_000;

async function startWyoming(t, program, flags) {
  const { port } = await launch(t, ({ port }) => [
    ...[inPeers('voice/bin/python'), '-m', program, '--uri', `tcp://${LOOPBACK}:${port}`],
    ...['--local-files-only', ...flags],
  ]);
  return { port, address: `${LOOPBACK}:${port}` };
}

export const startPiper = (t) =>
  startWyoming(t, 'wyoming_piper', ['--voice', VOICES[0], '--data-dir', inPeers('models/piper')]);

/** The flags that decide what Whisper writes. Without its prompt, Maya comes out as Meyer. */
export function whisperFlags(family) {
  const { people, helpers } = householdOf(family);
  const names = [...people, ...helpers].map(({ name }) => name).join(', ');
  return ['--language', 'en', '--vad-filter', '--initial-prompt', `${names}.`];
}

export const startWhisper = (t, family) =>
  startWyoming(t, 'wyoming_faster_whisper', [
    ...['--model', setting('KEPT_WHISPER'), '--stt-library', 'faster-whisper'],
    ...['--data-dir', inPeers('models'), '--cpu-threads', THREADS, ...whisperFlags(family)],
  ]);

/** A served Kept's voice routes, as an adult's page uses them. */
export class VoiceRoutes {
  static async of(server) {
    return Object.assign(new VoiceRoutes(), { wire: await Wire.to(server) });
  }

  async post(path, body, headers) {
    const { status, json, text } = await this.wire.send('POST', path, body, headers);
    assert.equal(status, 200, text);
    return json;
  }

  /** Changes some of the settings. */
  async set(changes) {
    const { settings } = (await this.wire.get('/api/voice')).json;
    return this.post('/api/voice', { ...settings, ...changes });
  }

  async hear(samples) {
    const headers = { 'content-type': 'application/octet-stream' };
    return (await this.post('/api/voice/hear', bytesOf(samples), headers)).text;
  }

  /** Samples at RATE, as ffmpeg reads them from the WAV that Kept answers with. */
  async speak(text) {
    const response = await fetch(`${this.wire.server.url}/api/voice/speak`, {
      method: 'POST',
      headers: { ...this.wire.headers, 'content-type': 'application/json' },
      body: JSON.stringify({ text }),
    });
    const body = Buffer.from(await response.arrayBuffer());
    assert.equal(response.headers.get('content-type'), 'audio/wav', String(body.subarray(0, 300)));
    return decode(body, RATE);
  }
}
