// Marking a moment from the keys or a pedal, and the playing that must not be taken for that.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { midiFile } from '../support/jams/midi-file.mjs';
import { Home } from '../support/kept.mjs';
import { SOFT, SOSTENUTO, SUSTAIN } from '../support/keyboard.mjs';
import { assertFinds, assertNear, Studio } from '../support/studio.mjs';
import { chordsOf, ONE_IDEA, timelineNotes } from '../support/tunes.mjs';

const home = Home.create();
after(() => home.close());
const studio = await Studio.at(await home.serve());
const { player } = studio;

const OPENING = chordsOf(1, [60, 64], [62, 65], [64, 67]).notes;
const BLACK_KEYS = [66, 68, 70];

const control = (at, first, second) => ({ at, status: 0xb0, first, second });
const presses = (controller, ...times) =>
  times.flatMap((at) => [control(at, controller, 127), control(at + 0.1, controller, 0)]);
const struck = (keys, ...times) =>
  times.flatMap((start) =>
    keys.map((key) => ({ start, end: start + 0.1, key, velocity: 80, channel: 0 })),
  );
/** A pedal that reports every position on its way down and up. */
const sweep = (controller, at) =>
  [20, 50, 80, 110, 127, 110, 80, 50, 20, 0].map((value, step) =>
    control(at + step / 50, controller, value),
  );

/** Gives the marks that this leaves, and how many of its notes count as playing. */
async function outcomeOf({ notes = [], controls = [] }) {
  const jam = await studio.play({ notes: [...OPENING, ...notes] }, { controls, until: 12 });
  const { markers } = await player.call('session_summary');
  return { markers, played: (await studio.notesOf(jam)).length - OPENING.length };
}

for (const [what, gesture] of Object.entries({
  'the soft pedal twice': { controls: presses(SOFT, 5, 5.7) },
  'the middle pedal twice': { controls: presses(SOSTENUTO, 5, 5.3) },
  'the soft pedal three times': { controls: presses(SOFT, 5, 5.3, 5.6) },
  'a continuous soft pedal twice': { controls: [...sweep(SOFT, 5), ...sweep(SOFT, 5.4)] },
  'the sustain pedal three times': { controls: presses(SUSTAIN, 5, 5.5, 6.1) },
  'three black keys twice': { notes: struck(BLACK_KEYS, 5, 5.9) },
  'the lowest three black keys twice': { notes: struck([30, 32, 34], 5, 5.3) },
  'three black keys twice, not quite together': {
    notes: BLACK_KEYS.flatMap((key, finger) => struck([key], 5 + finger / 70, 5.4 - finger / 70)),
  },
})) {
  test(`${what} marks one moment`, async () => {
    const { markers, played } = await outcomeOf(gesture);
    assert.deepEqual([markers.map(({ kind }) => kind), played], [['capture'], 0]);
    assertNear(markers[0].t, 5.5, 0.7);
  });
}

for (const [what, playing] of Object.entries({
  'the soft pedal twice, slowly': { controls: presses(SOFT, 5, 5.9) },
  'the soft pedal lifted for a moment, as pianists do': {
    controls: [control(5, SOFT, 127), control(5.3, SOFT, 0), control(5.5, SOFT, 127), control(7, SOFT, 0)],
  },
  'a continuous soft pedal once': { controls: sweep(SOFT, 5) },
  'the soft pedal and then the middle one': {
    controls: [...presses(SOFT, 5), ...presses(SOSTENUTO, 5.3)],
  },
  'the sustain pedal twice': { controls: presses(SUSTAIN, 5, 5.3) },
  'the sustain pedal three times, slowly': { controls: presses(SUSTAIN, 5, 5.7, 6.3) },
  'quick pedalling between notes': {
    controls: presses(SUSTAIN, 5, 5.4, 5.8),
    notes: struck([60], 5.6),
  },
  'three black keys once': { notes: struck(BLACK_KEYS, 5) },
  'three black keys twice, slowly': { notes: struck(BLACK_KEYS, 5, 6.1) },
  'three black keys around another note': {
    notes: [...struck(BLACK_KEYS, 5, 5.6), ...struck([60], 5.3)],
  },
  'three black keys in a larger chord': { notes: struck([51, ...BLACK_KEYS], 5, 5.4) },
  'three black keys in a run': {
    notes: BLACK_KEYS.flatMap((key, step) => struck([key], 5 + step * 0.15, 5.45 + step * 0.15)),
  },
  'three black keys from two groups': { notes: struck([61, 63, 66], 5, 5.4) },
  'three white keys': { notes: struck([65, 67, 69], 5, 5.4) },
  'three drums with those numbers': {
    notes: struck([42, 44, 46], 5, 5.4).map((note) => ({ ...note, channel: 9 })),
  },
})) {
  test(`${what} is only playing`, async () =>
    assert.deepEqual(await outcomeOf(playing), {
      markers: [],
      played: playing.notes?.length ?? 0,
    }));
}

test('a gesture may arrive in two calls, or twice, and still marks once', async () => {
  for (const halves of [
    [5, 5.5].map((at) => ({ controls: presses(SOFT, at) })),
    [5, 5.5].map((at) => ({ notes: timelineNotes(struck(BLACK_KEYS, at)) })),
  ]) {
    const jam = await studio.play({ notes: OPENING });
    for (const half of [...halves, ...halves, { until: 12 }])
      await player.call('ingest_timeline', half);
    assert.equal((await player.call('session_summary')).markers.length, 1);
    assert.equal((await studio.notesOf(jam)).length, OPENING.length);
  }
});

test('a gesture keeps the idea before it, but is only playing in a file', async () => {
  const [{ end }] = ONE_IDEA.ideas;
  await studio.play(ONE_IDEA, { controls: presses(SOFT, end, end + 0.4) });
  assertFinds(await player.call('list_near_misses'), []);

  const pedals = [end, end + 0.4].map((start) => ({ start, end: start + 0.1, controller: SOFT }));
  const notes = [...ONE_IDEA.notes, ...struck(BLACK_KEYS, 39, 39.4)];
  const file = await studio.upload('keys.mid', midiFile({ notes, pedals }));
  const summary = await player.call('session_summary', file);
  assertFinds(summary, ONE_IDEA.ideas);
  assert.deepEqual([summary.markers, (await studio.notesOf(file)).length], [[], notes.length]);
});
