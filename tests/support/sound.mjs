// Making recordings for tests, and reading them again without Kept's help.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

const DRUMS = 9;
const HEADER_BYTES = 44;
const TABLE_SIZE = 2048;
const TONE = Float32Array.from({ length: TABLE_SIZE }, (_, index) => {
  const angle = (2 * Math.PI * index) / TABLE_SIZE;
  return Math.sin(angle) + Math.sin(2 * angle) / 2 + Math.sin(3 * angle) / 4;
});

/** Plays notes on a plain plucked tone, as 16-bit mono samples. Drums are left out. */
export function synthesise({ notes, duration }, rate) {
  const mix = new Float32Array(Math.round(duration * rate));
  const [ramp, decay] = [rate / 200, Math.exp(-2 / rate)];
  for (const { start, end, key, velocity, channel } of notes) {
    if (channel === DRUMS) continue;
    const first = Math.max(0, Math.round(start * rate));
    const length = Math.min(Math.round(end * rate), mix.length) - first;
    const stride = (440 * 2 ** ((key - 69) / 12) * TABLE_SIZE) / rate;
    for (let at = 0, level = velocity * 36; at < length; at++, level *= decay) {
      const edge = Math.min(1, at / ramp, (length - at) / ramp);
      mix[first + at] += level * edge * TONE[(at * stride) & (TABLE_SIZE - 1)];
    }
  }
  return new Int16Array(mix.map((sample) => Math.max(-0x7fff, Math.min(0x7fff, sample))));
}

export const bytesOf = (samples) =>
  Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength);

export function wavHeader(rate, dataBytes) {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write('RIFF....WAVEfmt ');
  header.write('data', 36);
  const words = { 4: dataBytes + 36, 16: 16, 24: rate, 28: rate * 2, 40: dataBytes };
  for (const [at, value] of Object.entries(words)) header.writeUInt32LE(value, Number(at));
  for (const [at, value] of Object.entries({ 20: 1, 22: 1, 32: 2, 34: 16 }))
    header.writeUInt16LE(value, Number(at));
  return header;
}

export const wavOf = (samples, rate) =>
  Buffer.concat([wavHeader(rate, samples.byteLength), bytesOf(samples)]);

export const wavFile = (played, rate = 22_050) => wavOf(synthesise(played, rate), rate);

/** Runs ffmpeg, and gives what it wrote to standard output. */
export const ffmpeg = (args, input) =>
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...args], { input, maxBuffer: 2 ** 28 });

/** A recording's samples at `rate`, as ffmpeg decodes them. */
export function decode(bytes, rate) {
  const pcm = ffmpeg(['-i', '-', '-ac', '1', '-ar', String(rate), '-f', 's16le', '-'], bytes);
  return new Int16Array(new Uint8Array(pcm).buffer);
}

export const peakOf = (samples) =>
  samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0) / 0x7fff;

/** A WAV file's chunks in their order, as { name: bytes }. */
export function wavChunks(file) {
  assert.equal(file.readUInt32LE(4), file.length - 8, 'the RIFF size is that of the file');
  const chunks = {};
  for (let at = 12; at < file.length;) {
    const size = file.readUInt32LE(at + 4);
    chunks[file.toString('latin1', at, at + 4)] = file.subarray(at + 8, at + 8 + size);
    at += 8 + size + (size % 2);
  }
  return chunks;
}

/**
 * A phone's AMR-NB recording of a buzz. ffmpeg has no encoder for it, but any 244 bits are a frame
 * of 20 ms at 12.2 kbit/s.
 */
export function amrFile(seconds) {
  const frame = [0x3c, ...Array.from({ length: 30 }, (_, index) => (index * 73 + 41) & 0xff), 0];
  return Buffer.concat([Buffer.from('#!AMR\n'), ...Array(seconds * 50).fill(Buffer.from(frame))]);
}

/** Every event of a MIDI file, track after track, as `{ beat, status, data }`. */
export function midiEvents(file) {
  assert.equal(file.toString('latin1', 0, 4), 'MThd');
  const events = [];
  let at = 14;
  const variable = () => {
    let value = 0;
    do value = value * 128 + (file[at] & 0x7f);
    while (file[at++] & 0x80);
    return value;
  };
  while (at < file.length) {
    assert.equal(file.toString('latin1', at, at + 4), 'MTrk');
    const end = at + 8 + file.readUInt32BE(at + 4);
    let [tick, status] = [0, 0];
    for (at += 8; at < end;) {
      tick += variable();
      if (file[at] & 0x80) status = file[at++];
      const meta = status === 0xff ? [file[at++]] : [];
      const length = status >= 0xf0 ? variable() : (status & 0xe0) === 0xc0 ? 1 : 2;
      const data = [...meta, ...file.subarray(at, (at += length))];
      events.push({ beat: tick / file.readUInt16BE(12), status, data });
    }
    assert.deepEqual([at, events.at(-1).data], [end, [0x2f]], 'a track ends where it says');
  }
  return events;
}
