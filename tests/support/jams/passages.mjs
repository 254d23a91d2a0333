// Cutting, moving and joining passages. A passage is `{ notes, duration }`, in seconds from 0.

const drums = 9;
const together = 0.05;

export const byStart = (notes) => [...notes].sort((a, b) => a.start - b.start);

/** These notes, with the first at 0. */
export function passageOf(notes) {
  const first = notes.reduce((earliest, { start }) => Math.min(earliest, start), Infinity);
  const moved = byStart(notes).map((note) => ({
    ...note,
    start: note.start - first,
    end: note.end - first,
  }));
  return { notes: moved, duration: moved.reduce((latest, { end }) => Math.max(latest, end), 0) };
}

/** What is struck from `from` until `to`, and let go by then. */
export const excerpt = ({ notes }, from, to) =>
  passageOf(
    notes
      .filter(({ start }) => start >= from && start < to)
      .map((note) => ({ ...note, end: Math.min(note.end, to) })),
  );

export const transposed = (passage, semitones) => ({
  ...passage,
  notes: passage.notes.map((note) =>
    note.channel === drums ? note : { ...note, key: note.key + semitones },
  ),
});

/** `warp` gives the new time of an old one. */
const retimed = ({ notes, duration }, warp) => ({
  notes: notes.map((note) => ({ ...note, start: warp(note.start), end: warp(note.end) })),
  duration: warp(duration),
});

export const stretched = (passage, factor) => retimed(passage, (seconds) => seconds * factor);

export const rest = (duration) => ({ notes: [], duration });

/** One after another. `spans` in the result says when each was played. */
export function joined(...passages) {
  const whole = { notes: [], duration: 0, spans: [] };
  for (const passage of passages) {
    const start = whole.duration;
    const { notes, duration } = retimed(passage, (seconds) => start + seconds);
    whole.notes = whole.notes.concat(notes);
    whole.spans.push({ start, end: duration });
    whole.duration = duration;
  }
  return whole;
}

/** The notes that have none above them when they are struck. */
const topLine = (notes) =>
  notes.filter(
    ({ start, key }) =>
      !notes.some(
        (other) =>
          other.key > key && other.start < start + together && other.end > start + together,
      ),
  );

/** As a person plays it again: in uneven time, with one or two notes of the tune dropped, added or wrong. */
export function loosened(passage, luck) {
  const [sway, phase] = [luck.between(0.02, 0.08), luck.between(0, 2 * Math.PI)];
  const { notes, duration } = retimed(
    passage,
    (seconds) => seconds + sway * (Math.sin(seconds + phase) - Math.sin(phase)),
  );
  const tune = luck.shuffled(topLine(notes));
  const slips = tune.slice(0, tune.length < 16 ? 1 : luck.whole(1, 2)).map((note) => {
    const slip = luck.pick(['dropped', 'added', 'wrong']);
    const key = note.key + luck.pick([-2, -1, 1, 2]);
    if (slip === 'dropped') notes.splice(notes.indexOf(note), 1);
    if (slip === 'wrong') note.key = key;
    if (slip === 'added') {
      notes.push({ ...note, key, start: (note.start + note.end) / 2 });
      note.end = notes.at(-1).start;
    }
    return slip;
  });
  for (const note of notes) {
    note.start = Math.max(0, note.start + luck.spread(0.015));
    note.end = Math.max(note.end, note.start + 0.03);
    note.velocity = Math.min(127, Math.max(1, Math.round(note.velocity + luck.spread(6))));
  }
  return { notes, duration, slips };
}
