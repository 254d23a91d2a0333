// The jam tools, through the official client.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { STATELESS_VERSION } from '../support/client.mjs';
import { sha256 } from '../support/files.mjs';
import { proven } from '../support/household.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import {
  bytesOf,
  decode,
  ffmpeg,
  midiEvents,
  peakOf,
  synthesise,
  wavFile,
} from '../support/sound.mjs';
import { assertFinds, Studio } from '../support/studio.mjs';
import { BEAT, ONE_IDEA, timelineNotes, tune, TWO_IDEAS } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';

const RATE = 22_050;
const STAGES = ['approach', 'peak', 'abandon', 'safe_loop'];

const timesOf = ({ near_misses: found }) => found.map((miss) => STAGES.map((stage) => miss[stage]));
const offBeat = (seconds) => Math.abs(seconds / BEAT - Math.round(seconds / BEAT)) * BEAT;

async function play(client, played) {
  const { jam_id } = await client.call('start_session', { consent: true });
  await client.call('ingest_timeline', { notes: timelineNotes(played.notes) });
  return { jam_id };
}

test('the demo jams say that they are synthesised, and get no special treatment', async (t) => {
  const studio = await Studio.open(t);
  const { home, player } = studio;
  const { fixtures } = await studio.library();
  assert.ok(fixtures.length >= 3);
  for (const { fixture } of fixtures) {
    const jam = await player.call('start_session', { consent: true, fixture });
    assert.equal(jam.simulated, true);
    assert.match(jam.speech, /synthesised/);
    const sound = await studio.bytes(`/api/jams/${jam.jam_id}/audio?from=5&to=10`);
    assert.ok(peakOf(decode(sound, RATE)) > 0.05, `${fixture} can be heard`);
  }

  const neon = await player.call('start_session', { consent: true, fixture: 'neon-corridor' });
  const listed = await player.call('list_near_misses');
  const exactly = [30, 62].map((peak) => ({ start: peak, end: peak }));
  assertFinds(listed, exactly);
  const sound = await studio.bytes(`/api/jams/${neon.jam_id}/audio?from=0&to=${neon.duration}`);
  const heard = await home.json(['jam', 'scan', `${home.folder('out', { 'a.wav': sound })}/a.wav`]);
  const around = listed.near_misses.map(({ approach, abandon }) => ({
    start: approach,
    end: abandon,
  }));
  assertFinds(
    heard,
    around.sort((a, b) => a.start - b.start),
  );
});

test('the tools, the page and the command line share one engine', async (t) => {
  const studio = await Studio.open(t);
  const { home, player } = studio;
  const sound = wavFile(TWO_IDEAS, 44_100);
  assert.ok(sound.length > 4 * 2 ** 20, 'larger than a tool call may be');
  const jam = await studio.upload('Tuesday.wav', sound);
  const listed = await player.call('list_near_misses', jam);
  assertFinds(listed, TWO_IDEAS.ideas);

  const path = `${home.folder('Memos', { 'Tuesday.wav': sound })}/Tuesday.wav`;
  assert.deepEqual(timesOf(await home.json(['jam', 'scan', path])), timesOf(listed));
  const drawn = await studio.json(`/api/jams/${jam.jam_id}`);
  assert.deepEqual(drawn.near_misses, listed.near_misses);
  assert.match(await player.refusal('start_session', { consent: true, path }), /grant/);
  await player.call('grant_folder', { path: home.path('Memos'), role: 'files' });
  await player.call('start_session', { consent: true, path });
  const opened = await until('the file to be read', async () => {
    const answer = await player.call('list_near_misses');
    return !answer.pending && answer;
  });
  assert.deepEqual(timesOf(opened), timesOf(listed));

  for (const miss of listed.near_misses) {
    const { nodes, edges } = miss.graph;
    assert.deepEqual(
      nodes.map(({ id }) => id),
      STAGES,
    );
    assert.deepEqual(
      edges.map(({ from, to }) => [from, to]),
      STAGES.slice(1).map((to, index) => [STAGES[index], to]),
    );
    const [, peak, , safe] = nodes;
    assert.ok(peak.novelty > safe.novelty && peak.repetition < safe.repetition);
    assert.ok(peak.commitment < safe.commitment);
  }
});

test('a jam by voice: what was walked past, the other one, take me back, keep that', async (t) => {
  const studio = await Studio.open(t);
  const { player } = studio;
  const jam = await play(player, TWO_IDEAS);
  const {
    near_misses: [best, other],
    selected,
  } = await player.call('list_near_misses');
  assert.equal(selected, best.id);
  assert.equal((await player.call('explain_near_miss')).near_miss.id, best.id);
  assert.equal((await player.call('explain_near_miss', { next: true })).near_miss.id, other.id);

  const { cue, near_miss: resumed } = await player.call('resume_near_miss');
  assert.equal(resumed.id, other.id);
  assert.ok(cue.loop && cue.from <= other.approach && cue.from >= other.approach - 5);
  assert.ok(cue.to >= other.abandon);
  assert.deepEqual((await studio.library()).cue, cue);
  const { contents } = await player.mcp.readResource({ uri: other.clip });
  const clip = decode(Buffer.from(contents[0].blob, 'base64'), RATE);
  assert.ok(Math.abs(clip.length / RATE - (cue.to - cue.from)) < 0.1 && peakOf(clip) > 0.05);

  await player.call('control_jam', { action: 'keep', near_miss_id: other.id });
  await player.call('control_jam', { action: 'stop' });
  const summary = await player.call('session_summary', jam);
  assert.deepEqual(
    summary.near_misses.map(({ id }) => id),
    [best.id],
  );
  assert.deepEqual([summary.state, summary.markers.length], ['stopped', 1]);
  assert.match(summary.speech, /1 minute.*1 moment.*1 idea/);
  const late = { notes: timelineNotes(ONE_IDEA.notes) };
  assert.match(await player.refusal('ingest_timeline', late), /stopped/);
});

test("an explanation names what changed in a musician's words", async (t) => {
  const studio = await Studio.open(t);
  for (const [name, bytes] of [
    ['a.mid', midiFile(ONE_IDEA)],
    ['a.wav', wavFile(ONE_IDEA)],
  ]) {
    const told = await studio.player.call('explain_near_miss', await studio.upload(name, bytes));
    assert.match(told.speech, /A flat major.*went up/, name);
    const named = told.went_back_to.match(/[A-G]( flat| sharp)? m(aj|in)or/g) ?? [];
    const inLoop = (chord) => ['C major', 'A minor', 'F major', 'G major'].includes(chord);
    assert.ok(named.length > 0 && named.every(inLoop), `${name}: ${told.went_back_to}`);
    assert.ok(Math.abs(told.seconds - 6) <= 1.5, `${name}: ${told.seconds} s`);
    assert.deepEqual([told.near_miss.kind, told.ending], ['near_miss', 'returned']);
    assert.deepEqual(told.chords, ['A flat major', 'D flat major', 'E flat major'], name);
    assert.equal(told.worded_by, 'rules');
  }
});

test('a jam with no near-miss says so, and only one with no playing has nothing to offer', async (t) => {
  const { player } = await Studio.open(t);
  assert.match(await player.refusal('list_near_misses'), /start_session/);
  await player.call('start_session', { consent: true });
  const empty = await player.call('list_near_misses');
  assert.deepEqual([empty.near_misses, empty.guesses, empty.selected], [[], [], undefined]);
  for (const tool of ['explain_near_miss', 'resume_near_miss', 'export_seed'])
    assert.match(await player.refusal(tool), /nothing/i);

  await play(player, tune('loop', 'loop'));
  const listed = await player.call('list_near_misses');
  assert.deepEqual(listed.near_misses, []);
  assert.match(listed.speech, /nothing stood out/i);
  for (const tool of ['explain_near_miss', 'resume_near_miss'])
    assert.equal((await player.call(tool)).near_miss.id, listed.guesses[0].id);
  proven(await player.settled(await player.call('export_seed')));
});

test('ingest_timeline appends and scores again, and a repeat changes nothing', async (t) => {
  const studio = await Studio.open(t);
  const { player } = studio;
  const { jam_id, kind } = await player.call('start_session', { consent: true });
  assert.equal(kind, 'empty');
  const between = (from, to) => ({
    notes: timelineNotes(TWO_IDEAS.notes.filter(({ start }) => start >= from && start < to)),
  });
  const [first, second] = TWO_IDEAS.ideas;
  assertFinds(await player.call('ingest_timeline', between(0, first.end)), []);
  assertFinds(await player.call('ingest_timeline', between(first.end, second.start)), [first]);
  await player.call('control_jam', { action: 'keep', t: first.end });
  assertFinds(await player.call('ingest_timeline', between(second.start, 99)), [second]);
  assertFinds(await player.call('ingest_timeline', between(0, 99)), [second]);
  assert.equal((await studio.json(`/api/jams/${jam_id}`)).notes.length, TWO_IDEAS.notes.length);
  assertFinds(await player.call('ingest_timeline', { markers: [{ t: second.start + 3 }] }), []);

  const tooHigh = { notes: [{ start: 1, duration: 1, pitch: 128 }] };
  assert.match(await player.refusal('ingest_timeline', tooHigh), /pitch/);
  const tooLate = { notes: [{ start: 8 * 3600 + 1, duration: 1, pitch: 60 }] };
  assert.match(await player.refusal('ingest_timeline', tooLate), /start/);
});

test('feature frames alone are scored too', async (t) => {
  const { player } = await Studio.open(t);
  const frames = Array.from({ length: ONE_IDEA.duration * 4 }, (_, index) => {
    const t = index / 4;
    const chroma = Array(12).fill(0);
    for (const { start, end, key } of ONE_IDEA.notes) if (start <= t && t < end) chroma[key % 12]++;
    return { t, chroma };
  });
  await player.call('start_session', { consent: true });
  assertFinds(await player.call('ingest_timeline', { frames }), ONE_IDEA.ideas);
  assert.match(await player.refusal('export_seed'), /nothing to export/);
});

test('live sound is scored as it arrives, across repeats, gaps and a power cut', async (t) => {
  let studio = await Studio.open(t);
  const samples = synthesise(TWO_IDEAS, RATE);
  const { jam_id } = await studio.player.call('start_session', { consent: true });
  const jam = { jam_id };
  const send = async (from, to) => {
    const part = samples.subarray(from * RATE, to * RATE);
    return (await studio.sendSound(jam, part, from * RATE, RATE)).samples / RATE;
  };
  assert.deepEqual([await send(0, 20), await send(0, 20), await send(30, 38)], [20, 20, 20]);
  assert.equal(await send(15, 38), 38);
  assertFinds(await studio.player.call('list_near_misses'), TWO_IDEAS.ideas.slice(0, 1));

  await studio.server.kill();
  studio = await Studio.at(await studio.home.serve());
  assert.equal(await send(38, 60), 60);
  assertFinds(await studio.player.call('list_near_misses', jam), TWO_IDEAS.ideas);
  const stored = decode(await studio.bytes(`/api/jams/${jam_id}/audio?from=0&to=60`), RATE);
  assert.equal(stored.length, samples.length);
  assert.ok(stored.every((sample, index) => Math.abs(sample - samples[index]) <= 1));
});

test('recording stops after 10 silent minutes', async (t) => {
  const studio = await Studio.open(t);
  const jam = await studio.player.call('start_session', { consent: true });
  const rate = 8000;
  let offset = 0;
  const send = async (samples) => {
    const held = await studio.sendSound(jam, samples, offset, rate);
    offset = held.samples;
    return held.state;
  };
  await send(synthesise(tune('loop'), rate));
  const states = [];
  for (const seconds of [200, 200, 195, 10])
    states.push(await send(new Int16Array(seconds * rate)));
  assert.deepEqual(states, ['recording', 'recording', 'recording', 'stopped']);

  await play(studio.player, tune('loop'));
  assert.equal((await studio.player.call('ingest_timeline', { until: 610 })).state, 'recording');
  assert.equal((await studio.player.call('ingest_timeline', { until: 620 })).state, 'stopped');
});

test("sessions don't disturb each other, and a client without one gets its latest", async (t) => {
  const studio = await Studio.open(t);
  const { server, token, player: one } = studio;
  const two = await server.connect({ token });
  const shared = await play(one, TWO_IDEAS);
  const own = await play(two, ONE_IDEA);
  assert.equal((await one.call('list_near_misses')).jam_id, shared.jam_id);
  assert.equal((await two.call('list_near_misses')).jam_id, own.jam_id);

  const { selected } = await two.call('list_near_misses', shared);
  const moved = await two.call('explain_near_miss', { next: true });
  assert.notEqual(moved.near_miss.id, selected);
  assert.equal((await one.call('explain_near_miss')).near_miss.id, selected);

  await two.close();
  const later = await server.connect({ token });
  assert.match(await later.refusal('explain_near_miss'), /no active jam/);

  const stateless = await server.connect({ token, version: STATELESS_VERSION });
  assert.equal((await stateless.call('list_near_misses')).jam_id, shared.jam_id);
  await stateless.call('list_near_misses', own);
  assert.equal((await stateless.call('session_summary')).jam_id, own.jam_id);
  const stranger = await server.connect({ version: STATELESS_VERSION });
  assert.match(await stranger.refusal('list_near_misses'), /no active jam/);
  const demo = await server.connect({ demo: true });
  await demo.refusal('list_near_misses', own);
});

test('a WAV export is the playing itself, on the beat, proven and marked', async (t) => {
  const studio = await Studio.open(t);
  const samples = synthesise(ONE_IDEA, RATE);
  const jam = await studio.upload(
    'memo.flac',
    ffmpeg(['-i', '-', '-f', 'flac', '-'], wavFile(ONE_IDEA)),
  );
  const proposer = await studio.server.connect({ scopes: 'read,propose' });
  assert.match(await proposer.refusal('export_seed', { ...jam, format: 'midi' }), /wav/);
  const seed = await proposer.call('export_seed', jam);
  const receipt = await proposer.settled(seed);
  proven(receipt);
  assert.equal(receipt.approval.route, 'not-needed');

  const file = readFileSync(seed.path);
  assert.equal(receipt.steps[0].evidence.sha256, sha256(file));
  assert.deepEqual(await studio.bytes(seed.download_url), file);
  assert.ok(
    seed.on_beat && offBeat(seed.from) < 0.06 && offBeat(seed.to) < 0.06,
    `${seed.from} to ${seed.to}`,
  );
  assert.ok(seed.from < 17 && seed.to > 21);
  const clip = decode(file, RATE);
  assert.ok(Math.abs(clip.length / RATE - (seed.to - seed.from)) < 0.01);
  const middle = bytesOf(clip.subarray(RATE, 2 * RATE));
  const foundAt = bytesOf(samples).indexOf(middle) / 2 / RATE;
  assert.ok(foundAt >= 16 && foundAt <= seed.from + 1.01, `the same samples, from ${foundAt}`);

  const summary = await proposer.call('session_summary');
  assert.deepEqual(
    [summary.near_misses, summary.markers.map(({ kind }) => kind)],
    [[], ['export']],
  );
});

test('a MIDI export has the tempo, program and pedal in force, and nothing hangs', async (t) => {
  const studio = await Studio.open(t);
  const drone = { start: 10, end: 30, key: 36, velocity: 60, channel: 1 };
  const played = {
    notes: [...ONE_IDEA.notes, drone],
    programs: [4, 48],
    pedals: [
      { start: 15.5, end: 16.4 },
      { start: 21.6, end: 23 },
    ],
    tempos: [
      { start: 0, bpm: 120 },
      { start: 8, bpm: 60 },
    ],
  };
  const jam = await studio.upload('keys.mid', midiFile(played));
  const seed = await studio.player.call('export_seed', { ...jam, from: 16.1, to: 21.9 });
  proven(await studio.player.settled(seed));
  assert.deepEqual([seed.format, seed.on_beat, seed.from, seed.to], ['midi', true, 16, 22]);

  const events = midiEvents(readFileSync(seed.path));
  const atStart = events
    .filter(({ beat }) => beat === 0)
    .map(({ status, data }) => [status, ...data].join());
  for (const wanted of [
    [0xff, 0x51, 0x0f, 0x42, 0x40],
    [0xc0, 4],
    [0xc1, 48],
    [0xb0, 64, 127],
    [0x91, 36, 60],
  ])
    assert.ok(atStart.includes(wanted.join()), `starts with ${wanted}`);
  const down = new Set();
  let struck = 0;
  for (const {
    status,
    data: [key, value],
  } of events) {
    const isPedal = (status & 0xf0) === 0xb0 && key === 64;
    if (!isPedal && (status & 0xe0) !== 0x80) continue;
    const name = `${status & 0x0f} ${isPedal ? 'pedal' : key}`;
    const isDown = isPedal ? value >= 64 : status >= 0x90 && value > 0;
    if (isDown) down.add(name);
    else down.delete(name);
    if (isDown && !isPedal) struck++;
  }
  assert.deepEqual([...down], []);
  assert.ok(struck >= 49, `the idea's 48 notes and the drone: ${struck}`);
  assert.equal(events.at(-1).beat, 6);
});

test('an export can give the notes as JSON, a clip reference, or MIDI as sound', async (t) => {
  const { player } = await Studio.open(t);
  await play(player, ONE_IDEA);
  const span = { from: 16, to: 22 };
  const { notes } = await player.call('export_seed', { ...span, format: 'json' });
  const inIdea = ONE_IDEA.notes.filter(({ start }) => start >= 16 && start < 22);
  const pitches = (all) => all.map(({ key, pitch }) => key ?? pitch).sort();
  assert.deepEqual(pitches(notes.filter(({ duration }) => duration > 0.3)), pitches(inIdea));

  const { clip } = await player.call('export_seed', { ...span, format: 'reference' });
  assert.equal((await player.mcp.readResource({ uri: clip })).contents[0].mimeType, 'audio/wav');
  const { path } = await player.call('export_seed', { ...span, format: 'wav' });
  assert.ok(peakOf(decode(readFileSync(path), RATE)) > 0.05);
  assert.match(await player.refusal('export_seed', { from: 50, to: 60 }), /within the jam/);
});
