// Composing loops, and ideas that depart from them.
// A phrase is a list of bars. A bar has a chord and, for each player, hits with `at` and `beats`.

export const major = [0, 2, 4, 5, 7, 9, 11];
export const minor = [0, 2, 3, 5, 7, 8, 10];
export const drum = { kick: 36, snare: 38, hat: 42, ride: 51 };

const foreignShapes = [[0, 4, 7], [0, 3, 7], [0, 4, 7, 11], [0, 3, 7, 10], [0, 5, 7], [0, 4, 8]];

/** Semitones above the key note. */
export const stepOf = (scale, degree) => 12 * Math.floor(degree / 7) + scale[((degree % 7) + 7) % 7];

const chordOn = (scale, degree) =>
  ({ root: scale[degree], shape: [0, 2, 4].map((third) => stepOf(scale, degree + third) - scale[degree]) });

/** Hits on a grid of `perBeat`, each lasting until the next. */
function rhythm({ luck, beats }, perBeat, density, onDownbeat = luck.chance(0.6)) {
  const grid = Array.from({ length: beats * perBeat }, (_, slot) => slot / perBeat);
  const chosen = grid.filter((at) => (at === 0 ? onDownbeat : luck.chance(density)));
  const starts = chosen.length > 0 ? chosen : [luck.pick(grid)];
  return starts.map((at, index) => ({ at, beats: (starts[index + 1] ?? beats) - at }));
}

/** The accompaniment of one bar. A loop keeps to eighths; an idea's `perBeat` is finer. */
function groove(band, perBeat) {
  const { luck, style } = band;
  const plain = perBeat === 2;
  const density = plain ? { held: 0, stabbed: 0.45, power: 0.85 }[style.chords] ?? 0.7 : 0.5;
  const longest = { stabbed: 0.45, broken: 1.5 }[style.chords] ?? 4;
  const chords = rhythm(band, perBeat, density, density === 0 || luck.chance(0.7))
    .map((hit) => ({ ...hit, beats: Math.min(hit.beats, longest), tone: luck.whole(0, 4) }));
  const bass = rhythm(band, perBeat, density === 0 ? 0 : 0.35, true)
    .map((hit) => ({ ...hit, interval: hit.at === 0 ? 0 : luck.pick([0, 0, 0, 7, 12]) }));
  const strokes = (key, hits) => hits.map(({ at }) => ({ at, key }));
  const drums = [
    ...strokes(drum.kick, rhythm(band, perBeat, 0.3, true)),
    ...strokes(drum.snare, plain ? [{ at: 1 }, { at: 3 }] : rhythm(band, perBeat, 0.2)),
    ...strokes(luck.pick([drum.hat, drum.ride]), rhythm(band, plain ? luck.pick([1, 2]) : perBeat, plain ? 1 : 0.55, true)),
  ];
  return { chords, bass: band.hasBass ? bass : [], drums: band.hasDrums ? drums : [] };
}

/** A walk by steps and small leaps, one list of hits a bar. */
function tune(band, bars, perBeat, [lowest, highest]) {
  let degree = band.luck.whole(lowest, highest);
  return Array.from({ length: bars }, () => rhythm(band, perBeat, perBeat === 2 ? 0.48 : 0.4).map((hit) => {
    degree = Math.min(highest, Math.max(lowest, degree + band.luck.pick([-2, -1, -1, 0, 1, 1, 2])));
    return { ...hit, beats: Math.min(hit.beats, 2), degree };
  }));
}

export function composeLoop(band) {
  const { luck, scale } = band;
  const bars = luck.pick([2, 4, 4]);
  const backing = groove(band, 2);
  const lead = tune(band, luck.pick([2, bars]), 2, [0, 9]);
  return Array.from({ length: bars }, (_, bar) => ({
    ...backing,
    ...chordOn(scale, bar === 0 && luck.chance(0.6) ? 0 : luck.pick([0, 1, 2, 3, 4, 5])),
    lead: band.lead === 'none' ? [] : lead[bar % lead.length],
    shift: 0,
  }));
}

/** The loop for `bars` bars, with each of `changes` (harmony, melody, rhythm) made new. */
export function composeIdea(band, loop, bars, changes) {
  const { luck } = band;
  const perBeat = luck.pick([3, 4, 4]);
  const lead = tune(band, bars, perBeat, [4, 14]);
  const shift = luck.pick([-2, -1, 1, 2, 3, 4, 5]);
  return Array.from({ length: bars }, (_, bar) => ({
    ...loop[bar % loop.length],
    ...(changes.includes('harmony') && { root: luck.whole(0, 11), shape: luck.pick(foreignShapes), shift }),
    ...(changes.includes('melody') && { lead: lead[bar] }),
    ...(changes.includes('rhythm') && groove(band, perBeat)),
  }));
}

/** Two octaves up and down in eighths, unaccompanied. */
export function composeScale({ beats }) {
  const perBar = beats * 2;
  const degrees = Array.from({ length: 28 }, (_, step) => 14 - Math.abs(14 - step));
  return Array.from({ length: Math.ceil(degrees.length / perBar) }, (_, bar) => ({
    root: 0,
    shape: [0],
    shift: 0,
    chords: [],
    bass: [],
    drums: [],
    lead: degrees.slice(bar * perBar, (bar + 1) * perBar).map((degree, slot) => ({ at: slot / 2, beats: 0.5, degree })),
  }));
}
