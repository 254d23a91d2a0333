// The styles of the generated jams, and how exactly their player repeats a loop.

/**
 * `programs` are the General MIDI choices for chords, bass and lead. `chords` is how they are played,
 * `bass` and `drums` are the odds that the band has one.
 */
export const styles = [
  { name: 'ambient', tempo: [66, 88], chords: 'held', bass: 0.6, drums: 0, programs: [[48, 89, 88], [42], [11, 46, 73]] },
  { name: 'ballad', tempo: [66, 88], chords: 'broken', bass: 1, drums: 0, pedal: true, programs: [[0], [0], [0]] },
  { name: 'folk', tempo: [88, 120], chords: 'strummed', bass: 0.9, drums: 0, programs: [[24, 25], [32], [25, 40, 73]] },
  { name: 'funk', tempo: [94, 112], chords: 'stabbed', bass: 1, drums: 0.7, programs: [[4, 7], [33, 36], [56, 65]] },
  { name: 'rock', tempo: [112, 140], chords: 'power', bass: 1, drums: 0.9, programs: [[27, 29, 30], [33, 34], [18, 29]] },
  { name: 'shuffle', tempo: [80, 120], chords: 'stabbed', bass: 1, drums: 0.4, swing: true, programs: [[16, 26], [32], [22, 26]] },
  { name: 'synth', tempo: [108, 128], chords: 'broken', bass: 1, drums: 0.9, programs: [[5, 90], [38, 39], [11, 80]] },
  { name: 'waltz', tempo: [96, 140], chords: 'stabbed', bass: 1, drums: 0, beats: 3, programs: [[0, 21], [32], [40, 71]] },
];

/** `timing` is in seconds, `drift` a share of the tempo a bar, `touch` in velocity steps; the rest are odds a note. */
export const playing = {
  tight: { timing: 0.015, drift: 0.008, touch: 5, dropped: 0.03, varied: 0.05, added: 0, revoiced: 0 },
  loose: { timing: 0.028, drift: 0.016, touch: 10, dropped: 0.07, varied: 0.08, added: 0.04, revoiced: 0.08 },
};

export const exactly = { timing: 0, drift: 0, touch: 0, dropped: 0, varied: 0, added: 0, revoiced: 0 };
