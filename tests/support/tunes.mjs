// Short pieces whose shape a test spells out, at 120 beats a minute.

export const BEAT = 0.5;

const LOOP = [
  [48, 60, 64, 67],
  [45, 57, 60, 64],
  [41, 57, 60, 65],
  [43, 55, 59, 62],
];
const IDEAS = {
  idea: [
    [56, 68, 72, 75],
    [61, 73, 77, 80],
    [63, 75, 79, 82],
  ],
  other: [
    [54, 66, 70, 73],
    [59, 71, 75, 78],
    [52, 68, 71, 76],
  ],
  third: [
    [50, 74, 78, 81],
    [58, 70, 74, 77],
    [51, 67, 70, 75],
  ],
};

const note = (start, length, key, velocity) => ({
  start,
  end: start + length,
  key,
  velocity,
  channel: 0,
});

/** Four seconds: a chord every two beats, broken in quavers over its bass. */
const loop = (at, velocity) =>
  LOOP.flatMap(([bass, ...chord], bar) => [
    note(at + bar, 0.95, bass, velocity),
    ...[0, 1, 2, 1].map((tone, step) => note(at + bar + step / 4, 0.24, chord[tone], velocity)),
  ]);

/** Six seconds: higher chords from another key, struck whole on every beat. */
const idea = (at, chords) =>
  Array.from({ length: 12 }, (_, beat) =>
    chords[beat >> 2].map((key) => note(at + beat * BEAT, 0.45, key, 80)),
  ).flat();

/**
 * `parts` are `loop` (16 s), `loud` (the same, harder), `rest` (4 s), and a key of IDEAS (6 s).
 * `ideas` in the result says when those last were played.
 */
export function tune(...parts) {
  const played = { notes: [], ideas: [], duration: 0 };
  for (const part of parts) {
    const start = played.duration;
    if (part in IDEAS) {
      played.notes.push(...idea(start, IDEAS[part]));
      played.ideas.push({ start, end: start + 6 });
    } else if (part !== 'rest') {
      for (const offset of [0, 4, 8, 12])
        played.notes.push(...loop(start + offset, part === 'loud' ? 120 : 70));
    }
    played.duration += part in IDEAS ? 6 : part === 'rest' ? 4 : 16;
  }
  return played;
}

export const ONE_IDEA = tune('loop', 'idea', 'loop');
export const TWO_IDEAS = tune('loop', 'idea', 'loop', 'other', 'loop');

const CADENCES = {
  major: [
    [0, 4, 7],
    [5, 9, 12],
    [7, 11, 14],
    [0, 4, 7],
  ],
  minor: [
    [0, 3, 7],
    [5, 8, 12],
    [7, 11, 14],
    [0, 3, 7],
  ],
};

/**
 * A plain accompaniment at any tempo: I, IV, V, I, a chord to a bar, over a bass on each downbeat.
 * `tonic` is the bass's key, and `bar` in the result is a bar's length.
 */
export function cadences({ tonic, mode, bpm, beats = 4, bars = 12 }) {
  const beat = 60 / bpm;
  const bar = beats * beat;
  const notes = Array.from({ length: bars * beats }, (_, count) => {
    const chord = CADENCES[mode][Math.floor(count / beats) % 4].map((step) => tonic + step);
    const isDownbeat = count % beats === 0;
    return [
      ...(isDownbeat ? [note(count * beat, 0.95 * bar, chord[0], 100)] : []),
      ...chord.map((key) => note(count * beat, 0.8 * beat, key + 24, isDownbeat ? 90 : 65)),
    ];
  }).flat();
  return { notes, duration: bars * bar, bar };
}

/** Each list of keys, held for `seconds`. */
export const chordsOf = (seconds, ...chords) => ({
  notes: chords.flatMap((keys, at) =>
    keys.map((key) => note(at * seconds, 0.95 * seconds, key, 80)),
  ),
  duration: chords.length * seconds,
});

/** Notes as `ingest_timeline` takes them. */
export const timelineNotes = (notes) =>
  notes.map(({ start, end, key, velocity, channel }) => ({
    start,
    duration: end - start,
    pitch: key,
    velocity,
    channel,
  }));
