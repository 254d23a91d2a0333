// Whatever was played, there is something to hear, to have explained and to take away.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { assertHas, proven } from '../support/household.mjs';
import { generatePhrase } from '../support/jams/jam.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { joined, rest } from '../support/jams/passages.mjs';
import { readMidi } from '../support/jams/read-midi.mjs';
import { Home } from '../support/kept.mjs';
import {
  amrFile,
  decode,
  ffmpeg,
  midiEvents,
  peakOf,
  wavChunks,
  wavFile,
} from '../support/sound.mjs';
import { assertNear, Studio } from '../support/studio.mjs';
import { cadences, chordsOf, ONE_IDEA, tune, TWO_IDEAS } from '../support/tunes.mjs';

const home = Home.create();
after(() => home.close());
const studio = await Studio.at(await home.serve());
const { player } = studio;

const RATE = 22_050;
const NEW_LOOP = cadences({ tonic: 42, mode: 'minor', bpm: 120, beats: 2, bars: 32 });
const STOPPED = tune('loop', 'loop', 'idea');
const WENT_BACK = /went back|returned/i;

const part = (from, to) => ({ near_miss_id: `part_${from.toFixed(1)}-${to.toFixed(1)}` });
const stagesOf = ({ near_miss: { graph } }) => graph.nodes.map(({ id }) => id);

async function exported(args) {
  const seed = await player.call('export_seed', args);
  proven(await player.settled(seed));
  return { ...seed, file: readFileSync(seed.path) };
}

test('the tools, the page and the command offer the same guesses and takes', async () => {
  const bytes = midiFile(joined(STOPPED, rest(10), NEW_LOOP));
  const jam = await studio.upload('keys.mid', bytes);
  const {
    guesses,
    near_misses: found,
    selected,
    speech,
  } = await player.call('list_near_misses', jam);
  assert.deepEqual([found, selected], [[], guesses[0].id]);
  assert.match(speech, /guess/);
  assert.match(guesses[0].id, /^guess_[\d.]+-[\d.]+$/);
  assert.match(guesses.at(-1).id, /^last_[\d.]+-[\d.]+$/);

  const summary = await player.call('session_summary');
  assert.equal(summary.takes.length, 2);
  assertHas(await studio.json(`/api/jams/${jam.jam_id}`), { guesses, takes: summary.takes });
  assert.deepEqual(summary.guesses, guesses);
  const scanned = await home.json([
    'jam',
    'scan',
    `${home.folder('in', { 'a.mid': bytes })}/a.mid`,
  ]);
  const unnamed = (items) => items.map((item) => ({ ...item, id: undefined, clip: undefined }));
  assert.deepEqual(unnamed(scanned.guesses), unnamed(guesses));
  assert.deepEqual(unnamed(scanned.takes), unnamed(summary.takes));
});

test('"the other one" goes through the near-misses, the guesses, and round again', async () => {
  await studio.play(joined(TWO_IDEAS, tune('third')));
  const { near_misses: found, guesses } = await player.call('list_near_misses');
  assert.deepEqual([found.length, guesses[0].kind], [2, 'ended_in_a_stop']);
  for (const { id, kind } of [...found, ...guesses, found[0]].slice(1)) {
    const { near_miss: idea } = await player.call('resume_near_miss', { next: true });
    assertHas(idea, { id, kind });
  }
});

test('an explanation says how the idea really ended', async () => {
  for (const [ending, played] of Object.entries({
    returned: ONE_IDEA,
    stopped: STOPPED,
    moved_on: joined(STOPPED, NEW_LOOP),
  })) {
    const told = await player.call('explain_near_miss', await studio.play(played));
    const returned = ending === 'returned';
    assert.equal(told.ending, ending);
    assert.equal(WENT_BACK.test(`${told.speech} ${told.explanation}`), returned, told.explanation);
    assert.equal(told.went_back_to !== '', returned);
    assert.deepEqual(stagesOf(told), [
      'approach',
      'peak',
      'abandon',
      ...(returned ? ['safe_loop'] : []),
    ]);
    assert.deepEqual(told.chords, ['A flat major', 'D flat major', 'E flat major']);
  }
});

test('nobody is said to have gone back in playing that never repeats', async () => {
  const phrases = Array.from({ length: 8 }, (_, seed) => generatePhrase(40 + seed, 8));
  await studio.play(joined(...phrases));
  const { near_misses: found, guesses } = await player.call('list_near_misses');
  assert.deepEqual(found, []);
  for (const { id } of guesses) {
    const told = await player.call('explain_near_miss', { near_miss_id: id });
    assert.notEqual(told.ending, 'returned');
    assert.doesNotMatch(`${told.speech} ${told.explanation}`, WENT_BACK);
  }
});

test('any stretch can be explained, with its key, its tempo and chords beyond triads', async () => {
  const rich = chordsOf(2, [45, 60, 64, 67], [43, 60, 62, 67], [41, 57, 60, 64], [47, 59, 62, 65]);
  const played = joined(cadences({ tonic: 38, mode: 'minor', bpm: 90 }), rest(8), rich);
  await studio.play(played);
  const [take] = (await player.call('session_summary')).takes;
  const whole = await player.call('explain_near_miss', { near_miss_id: take.id });
  assertHas(whole, { key: 'D minor', tempo: 90, ending: 'played_on', went_back_to: '' });
  assert.equal(whole.near_miss.kind, 'passage');
  assert.deepEqual(whole.chords.slice(0, 3), ['D minor', 'G minor', 'A major']);

  const { chords, near_miss: last } = await player.call('explain_near_miss', {
    near_miss_id: 'last',
  });
  assert.equal(last.kind, 'last_played');
  assert.deepEqual(chords, ['A minor 7', 'G suspended 4', 'F major 7', 'B diminished']);
});

test('an id of any kind can be heard, kept and exported, and one of no kind is refused', async () => {
  const jam = await studio.play(STOPPED);
  const { guesses, takes } = await player.call('session_summary');
  for (const id of [guesses[0].id, guesses.at(-1).id, 'last', takes[0].id, 'part_4.0-12.0']) {
    const idea = { ...jam, near_miss_id: id };
    const { cue, near_miss: heard } = await player.call('resume_near_miss', idea);
    assert.ok(cue.from <= heard.approach + 0.01 && cue.to >= heard.abandon - 0.1, id);
    const { contents } = await player.mcp.readResource({ uri: heard.clip });
    assert.ok(Buffer.from(contents[0].blob, 'base64').length > RATE, id);
    const { t } = await player.call('control_jam', { ...idea, action: 'keep' });
    assert.ok(t >= heard.approach && t <= heard.abandon, `${id} kept at ${t}`);
    await player.call('control_jam', { action: 'unkeep', t });
    const { from, to } = await player.call('export_seed', { ...idea, format: 'json' });
    assert.ok(from <= heard.approach + 0.3 && to >= heard.abandon - 0.3, `${id}: ${from} to ${to}`);
  }
  for (const id of ['guess_999', 'nm_5', 'part_12.0-4.0', 'part_90.0-99.0', 'part_nan-inf', 'best'])
    await player.refusal('explain_near_miss', { ...jam, near_miss_id: id });
});

test('exporting as MIDI and then as WAV gives the same idea twice', async () => {
  await studio.play(TWO_IDEAS);
  const {
    near_misses: [best, other],
  } = await player.call('list_near_misses');
  const [midi, wav] = [await exported({ format: 'midi' }), await exported({ format: 'wav' })];
  assert.deepEqual([wav.from, wav.to], [midi.from, midi.to]);
  assert.ok(midi.from < best.peak && best.peak < midi.to);
  assert.equal((await player.call('explain_near_miss')).near_miss.id, best.id);
  assert.equal((await player.call('list_near_misses')).selected, other.id);
});

for (const [bpm, beats] of [
  [96, 4],
  [132, 3],
]) {
  const piece = cadences({ tonic: 36, mode: 'major', bpm, beats, bars: 16 });
  const played = joined(rest(1.37), piece);
  const barLine = (count) => 1.37 + count * piece.bar;
  const midBar = part(barLine(4.4), barLine(7.6));

  function assertOnBars(seed, ending) {
    assertNear(seed.tempo, bpm, 0.4, 'tempo');
    assertHas(seed, { on_beat: true, on_bars: true, bars: 4, beats_in_a_bar: beats });
    assertNear(seed.from, barLine(4), 0.06, 'from');
    assertNear(seed.to, barLine(8), 0.06, 'to');
    assert.ok(seed.name.endsWith(` ${bpm}bpm.${ending}`), seed.name);
  }

  test(`a MIDI export of ${beats} beats to the bar is whole bars at ${bpm} bpm`, async () => {
    const seed = await exported({ ...(await studio.play(played)), ...midBar });
    assertOnBars(seed, 'mid');
    const events = midiEvents(seed.file);
    const meta = (type) => events.filter(({ status, data }) => status === 0xff && data[0] === type);
    const [tempo, ...tempoChanges] = meta(0x51);
    assertNear(6e7 / Buffer.from(tempo.data).readUIntBE(1, 3), bpm, 0.5, 'tempo');
    assert.deepEqual([tempoChanges, meta(0x58)[0].data.slice(1, 3)], [[], [beats, 2]]);
    assert.equal(events.at(-1).beat, 4 * beats);
    const struck = events.filter(({ status, data }) => status === 0x90 && data[1] > 0);
    assert.equal(struck.length, 4 * (1 + 3 * beats), 'the notes of those bars and no others');
    for (const { beat } of struck) assertNear(beat, Math.round(beat), 0.1, 'struck on beat');

    assertOnBars(await exported({ from: barLine(4 + 1.5 / beats), to: barLine(7.6) }), 'mid');
    assertOnBars(await exported({ from: barLine(4) - 0.08, to: barLine(8) + 0.08 }), 'mid');
    const onBeats = await exported({ from: barLine(9 + 1 / beats), to: barLine(11) });
    assertHas(onBeats, { on_beat: true, on_bars: false });
    assertNear(onBeats.from, barLine(9 + 1 / beats), 0.06, 'from');
  });

  test(`a WAV export of ${beats} beats to the bar tells a sampler how to loop it`, async () => {
    const seed = await exported({ ...(await studio.upload('a.wav', wavFile(played))), ...midBar });
    assertOnBars(seed, 'wav');
    const chunks = wavChunks(seed.file);
    assert.deepEqual(Object.keys(chunks).slice(0, 2), ['fmt ', 'data']);
    const { acid, smpl, data } = chunks;
    const frames = data.length / 2;
    assertNear(frames / RATE, 4 * piece.bar, 0.03, 'seconds');
    assert.equal(acid.readUInt32LE(0) & 1, 0, 'not a one-shot');
    const meter = [acid.readUInt16LE(18), acid.readUInt16LE(16)];
    assert.deepEqual([acid.readUInt32LE(12), meter], [4 * beats, [beats, 4]]);
    assertNear(acid.readFloatLE(20), (4 * beats * 60 * RATE) / frames, 0.05, 'tempo');
    const [loops, first, last] = [28, 44, 48].map((at) => smpl.readUInt32LE(at));
    assert.deepEqual([loops, first, last], [1, 0, frames - 1]);
    assert.equal(decode(seed.file, RATE).length, frames);
  });
}

test('playing with no pulse is exported as it is, with no tempo made up', async () => {
  const lengths = [0.9, 0.31, 1.7, 0.53, 1.13, 0.2, 2.3, 0.71];
  await studio.play(joined(...lengths.map((seconds, step) => chordsOf(seconds, [60 + step]))));
  const seed = await exported({ near_miss_id: 'last' });
  assertHas(seed, { on_bars: false, bars: undefined, tempo: undefined });
  assert.doesNotMatch(seed.name, /bpm/);
  assert.equal(readMidi(seed.file).notes.length, lengths.length);
});

test('a long take is heard for two minutes at most, and exported whole as MIDI', async () => {
  const played = tune(...Array(10).fill('loop'));
  const jam = await studio.upload('long.mid', midiFile(played));
  const [take] = (await player.call('session_summary', jam)).takes;
  const { cue } = await player.call('resume_near_miss', { ...jam, near_miss_id: take.id });
  assert.ok(cue.to - cue.from > 100 && cue.to - cue.from <= 120, `${cue.from} to ${cue.to}`);
  const { file } = await exported({ near_miss_id: take.id, format: 'midi' });
  assert.equal(readMidi(file).notes.length, played.notes.length);
});

/** How alike two sounds are, from -1 to 1, at the best of the shifts up to `most` samples. */
function likeness(one, other, most) {
  const dot = (a, b, shift) => a.reduce((sum, sample, at) => sum + sample * b[at + shift], 0);
  const piece = one.subarray(most, most + 2000);
  const scores = Array.from({ length: 2 * most }, (_, shift) => {
    const window = other.subarray(shift, shift + piece.length);
    return dot(piece, window, 0) / Math.sqrt(dot(piece, piece, 0) * dot(window, window, 0));
  });
  return Math.max(...scores);
}

test('an export is the right seconds of a chained Ogg, an AAC, an ALAC or a BW64 file', async () => {
  const wav = wavFile(ONE_IDEA);
  const original = `${home.folder('in', { 'a.wav': wav })}/a.wav`;
  const encoded = (name, options) => {
    ffmpeg(['-i', original, ...options.split(' '), home.path(name)]);
    return readFileSync(home.path(name));
  };
  const whole = decode(wav, 8000);
  for (const [name, bytes] of Object.entries({
    'chained.ogg': Buffer.concat([encoded('a.ogg', '-t 10'), encoded('b.ogg', '-ss 10')]),
    'android.aac': encoded('a.aac', '-aac_coder fast'),
    'memo.caf': encoded('a.caf', '-c:a alac'),
    'field.wav': encoded('a.wav', '-rf64 always').fill('BW64', 0, 4),
  })) {
    const jam = await studio.upload(name, bytes);
    for (const span of [
      { from: 18, to: 22 },
      { from: 8, to: 13 },
    ]) {
      const { file, from, to } = await exported({ ...jam, ...span });
      const clip = decode(file, 8000);
      assertNear(clip.length / 8000, to - from, 0.02, name);
      const score = likeness(
        clip.subarray(3 * 8000),
        whole.subarray(Math.round((from + 3) * 8000)),
        500,
      );
      assert.ok(score > 0.9, `${name} from ${from}: ${score}`);
    }
  }
  const call = await exported({ ...(await studio.upload('call.amr', amrFile(8))), from: 2, to: 5 });
  assert.ok(peakOf(decode(call.file, 8000)) > 0.001);
});
