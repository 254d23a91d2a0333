// `kept jam scan`: recordings as people have them, whole and broken.
import assert from 'node:assert/strict';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { generateScales } from '../support/jams/jam.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { Home } from '../support/kept.mjs';
import { amrFile, ffmpeg, synthesise, wavFile, wavHeader, wavOf } from '../support/sound.mjs';
import { assertFinds, assertNear } from '../support/studio.mjs';
import { ONE_IDEA, tune, TWO_IDEAS } from '../support/tunes.mjs';

const home = Home.create();
after(() => home.close());

function saved(name, bytes) {
  writeFileSync(home.path(name), bytes);
  return home.path(name);
}

const WAV = wavFile(ONE_IDEA);
const scan = (path, ...flags) => home.json(['jam', 'scan', path, ...flags]);
const original = await scan(saved('original.wav', WAV));

function converted(name, options) {
  ffmpeg(['-i', home.path('original.wav'), ...options.split(' ').filter(Boolean), home.path(name)]);
  return home.path(name);
}

function assertSameAnswer(found) {
  assert.ok(Math.abs(found.duration - ONE_IDEA.duration) < 0.3, `lasts ${found.duration}`);
  assertFinds(found, ONE_IDEA.ideas);
  for (const time of ['approach', 'peak', 'abandon']) {
    const [got, wanted] = [found, original].map(({ near_misses: [miss] }) => miss[time]);
    assert.ok(Math.abs(got - wanted) <= 1, `${time} at ${got}, not ${wanted}`);
  }
  assert.equal(found.warning, undefined);
}

test('a near-miss has its four times in order, and scanning again changes nothing', async () => {
  assertFinds(original, ONE_IDEA.ideas);
  const { approach, peak, abandon, safe_loop: safeLoop } = original.near_misses[0];
  assert.ok(approach < peak && peak < abandon && abandon <= safeLoop);
  assert.deepEqual(await scan(home.path('original.wav')), original);
});

for (const [name, options] of Object.entries({
  '24 bits at 96 kHz.wav': '-ar 96000 -c:a pcm_s24le',
  '8 bits at 8 kHz.wav': '-ar 8000 -c:a pcm_u8',
  'floats in six channels.wav': '-ac 6 -c:a pcm_f32le',
  'a silent left channel.wav': '-af pan=stereo|c1=c0',
  'a channel wired backwards.wav': '-af pan=stereo|c0=c0|c1=-1*c0',
  '30 dB quieter.wav': '-af volume=-30dB',
  'lossless.flac': '-ar 44100 -ac 2',
  'tagged.mp3': '-metadata title=Jam -b:a 64k',
  'vorbis.ogg': '-c:a libvorbis',
  'opus.ogg': '-c:a libopus -compression_level 0',
  'lossless.oga': '-c:a flac',
  'voice memo.m4a': '-c:a aac -aac_coder fast',
  'android.aac': '-c:a aac -aac_coder fast',
  'apple lossless.caf': '-c:a alac',
})) {
  test(`the answer is the same from ${name}`, async () =>
    assertSameAnswer(await scan(converted(name, options))));
}

test('length comes from decoding, whatever a streaming recorder left in the header', async () => {
  for (const claimed of [0, 0xffffffff]) {
    const unfinished = Buffer.from(WAV);
    for (const at of [4, 40]) unfinished.writeUInt32LE(claimed, at);
    assertSameAnswer(await scan(saved('unfinished.wav', unfinished)));
  }
  // Written to a pipe, so ffmpeg cannot go back to the header either.
  for (const format of ['flac', 'webm -compression_level 0', 'mp3 -q:a 6', 'wav -rf64 always']) {
    const streamed = ffmpeg(['-i', '-', '-f', ...format.split(' '), '-'], WAV);
    assertSameAnswer(await scan(saved('streamed, with no ending to its name', streamed)));
  }
});

test('a BW64 file is read as the RF64 that it is', async () => {
  const broadcast = readFileSync(converted('rf64.wav', '-rf64 always'));
  broadcast.write('BW64');
  assertSameAnswer(await scan(saved('field recorder.wav', broadcast)));
});

test("a phone's AMR recording is read to its end", async () => {
  const found = await scan(saved('call.amr', amrFile(12)));
  assertNear(found.duration, 12, 0.1);
  assert.equal(found.warning, undefined);
});

test('every stream of a chained Ogg is read, though their rates and channels differ', async () => {
  for (const options of [
    ['-c:a libvorbis', '-c:a libvorbis'],
    ['-c:a libvorbis', '-c:a libvorbis -ar 32000 -ac 2'],
    ['-c:a libopus -compression_level 0', '-c:a libopus -compression_level 0'],
  ]) {
    const streams = ['-t 10', '-ss 10'].map((part, index) =>
      readFileSync(converted('stream.ogg', `${part} ${options[index]}`)),
    );
    assertSameAnswer(await scan(saved('chained.ogg', Buffer.concat(streams))));
  }
});

test('an MP3 may start in the middle of a frame', async () => {
  const stream = ffmpeg(['-i', '-', '-f', 'mp3', '-id3v2_version', '0', '-'], WAV);
  assertSameAnswer(await scan(saved('ripped.mp3', stream.subarray(50))));
});

test('a bang does not drown quiet playing', async () => {
  const samples = synthesise(ONE_IDEA, 22_050).map((sample) => sample / 50);
  for (let at = 11_025; at < 22_050; at++) samples[at] = 30_000 * Math.sin(at / 4);
  assertFinds(await scan(saved('bang.wav', wavOf(samples, 22_050))), ONE_IDEA.ideas);
});

test('drums alone can hold a near-miss', async () => {
  const hit = (start, key) => ({ start, end: start + 0.1, key, velocity: 90, channel: 9 });
  const idea = { start: 24, end: 30 };
  const notes = Array.from({ length: 54 * 4 }, (_, step) => step).flatMap((step) => {
    const at = step / 4;
    if (at >= idea.start && at < idea.end) return [hit(at, [50, 47, 45, 43, 49][step ** 2 % 7 % 5])];
    return [hit(at, 42), ...(step % 2 ? [] : [hit(at, step % 4 ? 38 : 36)])];
  });
  assertFinds(await scan(saved('drums.mid', midiFile({ notes }))), [idea]);
});

test('an idea is not new if it comes again, however much later', async () => {
  const between = Array(20).fill('loop');
  const twice = tune('loop', 'idea', ...between, 'idea', 'loop');
  assertFinds(await scan(saved('twice.mid', midiFile(twice))), []);
  const two = tune('loop', 'idea', ...between, 'other', 'loop');
  assertFinds(await scan(saved('two.mid', midiFile(two))), two.ideas);
});

test('a truncated file gives what can be read, with a warning', async () => {
  const longer = tune('loop', 'idea', 'loop', 'loop');
  const sound = saved('whole.wav', wavFile(longer));
  const wholes = [sound, saved('whole.mid', midiFile(longer))];
  for (const ending of ['flac', 'mp3', 'ogg']) {
    ffmpeg(['-i', sound, home.path(`whole.${ending}`)]);
    wholes.push(home.path(`whole.${ending}`));
  }
  for (const path of wholes) {
    truncateSync(path, Math.floor(readFileSync(path).length * 0.8));
    const found = await scan(path);
    assert.ok(found.duration > 36 && found.duration < 48, `${path} lasts ${found.duration}`);
    assert.match(found.warning ?? path, /whole\.\w+ is truncated/);
    assertFinds(found, longer.ideas, path);
  }
});

test('silence gives none, and says so', async () => {
  const path = saved('silence.wav', wavOf(new Int16Array(8000 * 60), 8000));
  const found = await scan(path);
  assert.deepEqual([found.near_misses, found.guesses, found.takes], [[], [], []]);
  assert.match((await home.run(['jam', 'scan', path])).stdout, /nothing stood out|no near-miss/i);
});

async function assertRefused(path, cause) {
  const { code, stdout, stderr } = await home.run(['jam', 'scan', path]);
  assert.equal(code, 2, stdout + stderr);
  assert.ok(stderr.includes(path.split('/').at(-1)), `names the file: ${stderr}`);
  assert.match(stderr, cause);
}

test('what is not music data is refused by name', async () => {
  await assertRefused(saved('shopping.wav', 'eggs, milk, strings'), /not music data/);
  await assertRefused(saved('empty.mid', ''), /empty/);
  await assertRefused(saved('list.m4a', '#EXTM3U\noriginal.wav\n'), /not music data/);
  await assertRefused(saved('hollow.m4a', '\0\0\0\x14ftypM4A \0\0\0\0M4A '), /cannot be scanned/);
  await assertRefused(saved('header.mid', 'MThd\0\0\0\x06\0\0\0\x01\0\0'), /header/);
  await assertRefused(home.path('missing.wav'), /No such file/);
});

test('over 8 hours is refused by name', async () => {
  const bytes = 2 * 1000 * (8 * 3600 + 60);
  const path = saved('all night.wav', wavHeader(1000, bytes));
  truncateSync(path, 44 + bytes);
  await assertRefused(path, /8 hours/);
  const notes = [0, 8 * 3600 + 60].map((start) => ({
    ...ONE_IDEA.notes[0],
    start,
    end: start + 1,
  }));
  await assertRefused(saved('all night.mid', midiFile({ notes })), /8 hours/);
});

test('a marker near the peak, given or in the file, takes that near-miss away', async () => {
  const [first, second] = TWO_IDEAS.ideas;
  const path = saved('two.mid', midiFile(TWO_IDEAS));
  const both = await scan(path);
  assertFinds(both, [first, second]);
  assert.ok(both.near_misses[0].score >= both.near_misses[1].score, 'best first');
  assertFinds(await scan(path, '--marker', String(first.end)), [second]);
  assertFinds(await scan(path, '--marker', '19', '--marker', '41'), []);
  assertFinds(await scan(path, '--marker', '2'), [first, second]);
  const marked = midiFile({ ...TWO_IDEAS, markers: [second.start + 3] });
  assertFinds(await scan(saved('marked.mid', marked)), [first]);
});

test('what only resembles a near-miss is not one, in MIDI or in sound', async () => {
  const slipped = tune('loop', 'loop', 'loop');
  slipped.notes.find(({ start }) => start === 22.25).key += 1;
  const filled = tune('loop', 'loop', 'loop');
  for (const step of [0, 1, 2, 3]) {
    const start = 23.5 + step / 8;
    filled.notes.push({ start, end: start + 0.12, key: 72 + 2 * step, velocity: 90, channel: 0 });
  }
  for (const [what, played] of Object.entries({
    'a new section that stays': tune('loop', 'idea', 'idea', 'idea', 'idea', 'loop'),
    'an idea played again later': tune('loop', 'idea', 'loop', 'idea', 'loop'),
    'an idea never come back from': tune('loop', 'loop', 'idea'),
    'the loop, louder': tune('loop', 'loud', 'loop'),
    'a pause': tune('loop', 'rest', 'loop'),
    'a fill': filled,
    'a wrong note': slipped,
  })) {
    assertFinds(await scan(saved('decoy.mid', midiFile(played))), [], what);
    assertFinds(await scan(saved('decoy.wav', wavFile(played, 11_025))), [], `${what}, heard`);
  }
});

test('twenty minutes of scales has nothing in it', async () => {
  const { performance } = generateScales(3, 1200);
  assertFinds(await scan(saved('scales.mid', midiFile(performance))), []);
});

const chunk = (name, bytes) =>
  Buffer.from([...Buffer.from(name), 0, 0, bytes.length >> 8, bytes.length & 0xff, ...bytes]);
const END_OF_TRACK = [0, 0xff, 0x2f, 0];
/** A beat a second: half of MIDI's default tempo. */
const SLOW_TEMPO = [0, 0xff, 0x51, 3, 0x0f, 0x42, 0x40];

/** One status byte for the whole track, and a velocity of 0 for every release. */
function runningStatus(notes, ticksASecond) {
  const events = notes
    .flatMap(({ start, end, key, velocity }) => [
      [start, key, velocity],
      [end, key, 0],
    ])
    .map(([at, ...data]) => [Math.round(at * ticksASecond), ...data])
    .sort(([a], [b]) => a - b);
  return events.flatMap(([tick, ...data], index) =>
    index === 0 ? [tick, 0x90, ...data] : [tick - events[index - 1][0], ...data],
  );
}

test('MIDI files of formats 0 and 1 agree, wherever the tempo map is', async () => {
  const notes = [...runningStatus(ONE_IDEA.notes, 100), ...END_OF_TRACK];
  const file = (format, division, ...tracks) =>
    Buffer.concat([
      chunk('MThd', [0, format, 0, tracks.length, ...division]),
      ...tracks.map((track) => chunk('MTrk', track)),
    ]);
  const plain = await scan(saved('plain.mid', midiFile(ONE_IDEA)));
  assertFinds(plain, ONE_IDEA.ideas);
  for (const [what, bytes] of Object.entries({
    'format 0': file(0, [0, 100], [...SLOW_TEMPO, ...notes]),
    'tempo in the last track': file(1, [0, 100], notes, [...SLOW_TEMPO, ...END_OF_TRACK]),
    'SMPTE time': file(0, [256 - 25, 4], notes),
  })) {
    const found = await scan(saved('spelled.mid', bytes));
    assert.ok(Math.abs(found.duration - plain.duration) < 0.1, `${what} lasts ${found.duration}`);
    assertFinds(found, ONE_IDEA.ideas, what);
  }
  const tempos = [0, 10, 19, 30].map((start, index) => ({ start, bpm: 60 + 45 * index }));
  const mapped = await scan(saved('mapped.mid', midiFile({ ...ONE_IDEA, tempos })));
  assert.ok(Math.abs(mapped.duration - plain.duration) < 0.1);
  assertFinds(mapped, ONE_IDEA.ideas);
});
