// What `kept jam scan` makes of playing that is not a tidy loop with one loud idea in it.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { assertHas } from '../support/household.mjs';
import { dice } from '../support/jams/dice.mjs';
import { generateJam, generatePhrase } from '../support/jams/jam.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { joined, rest, transposed } from '../support/jams/passages.mjs';
import { Home } from '../support/kept.mjs';
import { wavFile } from '../support/sound.mjs';
import { assertFinds, assertNear } from '../support/studio.mjs';
import { cadences, chordsOf, tune, TWO_IDEAS } from '../support/tunes.mjs';

const home = Home.create();
after(() => home.close());

const LEAD_CHANNEL = 2;
const WRITERS = { MIDI: midiFile, sound: (played) => wavFile(played, 11_025) };

function scan(bytes, ...flags) {
  writeFileSync(home.path('playing'), bytes);
  return home.json(['jam', 'scan', home.path('playing'), ...flags]);
}

const isWithin = (time, { start, end }) => time >= start - 0.05 && time < end - 0.05;

/** The playing, with `change` made to each note that is struck within `span`. */
const changed = (played, span, change) => ({
  ...played,
  notes: played.notes.map((note) =>
    isWithin(note.start, span) ? { ...note, ...change(note) } : note,
  ),
});

/** The first `count` generated jams with these `events` whose labels `fit`. */
function jamsWith(events, count, fit = () => true) {
  const jams = [];
  for (let seed = 301; jams.length < count; seed++) {
    const { performance, labels } = generateJam(seed, { mode: 'tight', events });
    if (fit(labels)) jams.push({ seed, ...performance, ...labels });
  }
  return jams;
}

const hasNewHarmony = ({ near_misses: [idea] }) =>
  idea.strength > 1 && idea.changes.includes('harmony');

test('an idea is found though it was played 16 dB more quietly', async () => {
  for (const jam of jamsWith(['near_miss'], 9, hasNewHarmony)) {
    const quiet = changed(jam, jam.near_misses[0], (note) => ({
      velocity: Math.ceil(note.velocity / 6),
    }));
    for (const [medium, write] of Object.entries(WRITERS))
      assertFinds(await scan(write(quiet)), jam.near_misses, `${jam.seed} as ${medium}`);
  }
});

/** A line above the accompaniment that never repeats, with breaths between its phrases. */
function solo(seed, seconds) {
  const luck = dice(seed);
  const notes = [];
  for (let start = 1, key = 82; start < seconds - 1;) {
    const length = luck.pick([0.12, 0.12, 0.12, 0.25, 0.25]);
    key = Math.min(90, Math.max(70, key + luck.pick([-4, -3, -2, -1, 1, 2, 3, 4])));
    notes.push({ start, end: start + 0.9 * length, key, velocity: 85, channel: 0 });
    start += length + (luck.chance(0.05) ? luck.between(0.4, 1.5) : 0);
  }
  return notes;
}

test('under a solo, a change in the vamp is a near-miss, and the solo itself is not', async () => {
  for (const jam of [...jamsWith(['near_miss'], 6, hasNewHarmony), ...jamsWith(['louder'], 2)]) {
    const vamp = jam.notes.filter(({ channel }) => channel < LEAD_CHANNEL);
    const onePiano = [
      ...vamp.map((note) => ({ ...note, channel: 0 })),
      ...solo(jam.seed, jam.duration),
    ];
    assertFinds(await scan(midiFile({ notes: onePiano })), jam.near_misses, `${jam.seed}`);
  }
});

test('the same loop in another key is no near-miss', async () => {
  const isIdeaLong = ({ decoys: [{ start, end }] }) => end - start > 5 && end - start < 13;
  for (const [index, jam] of jamsWith(['louder'], 4, isIdeaLong).entries()) {
    const semitones = [1, -2, 3, 5][index];
    const moved = changed(
      jam,
      jam.decoys[0],
      (note) => transposed({ notes: [note] }, semitones).notes[0],
    );
    for (const [medium, write] of Object.entries(WRITERS))
      assertFinds(await scan(write(moved)), [], `${jam.seed} as ${medium}`);
  }
});

const [LOOPING, IDEA] = [tune('loop', 'loop'), tune('idea')];
const NEW_LOOP = cadences({ tonic: 42, mode: 'minor', bpm: 120, beats: 2, bars: 32 });

for (const [what, kind, idea, ...afterwards] of [
  ['ends the playing', 'ended_in_a_stop', IDEA],
  ['is followed by a long silence', 'ended_in_a_stop', IDEA, rest(30), NEW_LOOP],
  ['leads into a new loop', 'led_somewhere_new', IDEA, NEW_LOOP],
  ['lasts 20 seconds', 'long_idea', generatePhrase(5, 20), LOOPING],
]) {
  test(`an idea that ${what} is the first guess, and no near-miss`, async () => {
    const played = joined(LOOPING, idea, ...afterwards);
    const [, { start, end }] = played.spans;
    for (const [medium, write] of Object.entries(WRITERS)) {
      const found = await scan(write(played));
      assertFinds(found, [], medium);
      const [guess] = found.guesses;
      assert.equal(guess.kind, kind, `${medium}: ${JSON.stringify(found.guesses)}`);
      assertNear(guess.approach, start, 2, `${medium}: from`);
      assertNear(guess.abandon, end, 2, `${medium}: to`);
    }
  });
}

test('guesses are few, are neither near-misses nor marked, and end with the last thing played', async () => {
  const wandering = Array.from({ length: 9 }, (_, seed) => [rest(6), generatePhrase(20 + seed, 8)]);
  const played = joined(TWO_IDEAS, ...wandering.flat());
  const { near_misses: found, guesses } = await scan(midiFile(played));
  assert.ok(guesses.length >= 2 && guesses.length <= 6, `${guesses.length} guesses`);
  assert.equal(
    guesses.findIndex(({ kind }) => kind === 'last_played'),
    guesses.length - 1,
  );
  assertNear(guesses.at(-1).approach, played.spans.at(-1).start, 1);
  const covers = (time) => (idea) => idea.approach <= time && time <= idea.abandon;
  for (const guess of guesses) {
    assert.deepEqual(Object.keys(guess).sort(), ['abandon', 'approach', 'kind', 'peak']);
    assert.ok(covers(guess.peak)(guess));
  }
  assert.ok(found.every(({ peak }) => !guesses.slice(0, -1).some(covers(peak))));

  const [{ peak }] = guesses;
  const marked = await scan(midiFile(played), '--marker', String(peak));
  assert.ok(!marked.guesses.slice(0, -1).some(covers(peak)));
});

test('the last thing played is at most the last 30 seconds before the silence', async () => {
  for (const [medium, write] of Object.entries(WRITERS)) {
    const last = (await scan(write(joined(LOOPING, LOOPING, rest(20))))).guesses.at(-1);
    assert.equal(last.kind, 'last_played');
    assertNear(last.abandon, 64, 1, medium);
    assertNear(last.abandon - last.approach, 29.5, 0.6, medium);
  }
  const oneChord = await scan(midiFile(chordsOf(0.5, [60, 64, 67])));
  assert.equal(oneChord.guesses.at(-1).kind, 'last_played');
});

test('playing is cut into takes at pauses of 4 seconds, each with its key and tempo', async () => {
  const pieces = [
    { key: 'D minor', tonic: 38, mode: 'minor', bpm: 90 },
    { key: 'B flat major', tonic: 34, mode: 'major', bpm: 112 },
    { key: 'F sharp minor', tonic: 42, mode: 'minor', bpm: 132, beats: 3 },
  ];
  const [first, second, third] = pieces.map(cadences);
  const withBreath = joined(first, rest(first.bar), first);
  const played = joined(rest(2), withBreath, rest(5), second, rest(40), third);
  for (const [medium, write] of Object.entries(WRITERS)) {
    const { takes } = await scan(write(played));
    assert.equal(takes.length, 3, `${medium}: ${JSON.stringify(takes)}`);
    for (const [index, take] of takes.entries()) {
      const { start, end } = played.spans[2 * index + 1];
      assertNear(take.from, start, 0.6, `${medium}: from`);
      assertNear(take.to, end, 1, `${medium}: to`);
      assert.equal(take.key, pieces[index].key, medium);
      assertNear(take.tempo, pieces[index].bpm, 1, `${medium}: tempo`);
    }
  }
});

test('a take is given no key or tempo that it does not have', async () => {
  const luck = dice(1);
  const scattered = Array.from({ length: 120 }, (_, index) =>
    chordsOf(luck.between(0.1, 0.9), [55 + ((index * 7) % 24)]),
  );
  const [aimless] = (await scan(midiFile(joined(...scattered)))).takes;
  assertHas(aimless, { key: undefined, tempo: undefined });

  const beat = chordsOf(
    0.6,
    ...Array(20)
      .fill([
        [36, 42],
        [38, 42],
      ])
      .flat(),
  );
  const drums = beat.notes.map((note) => ({ ...note, channel: 9 }));
  assertHas((await scan(midiFile({ notes: drums }))).takes[0], { key: undefined, tempo: 100 });
});
