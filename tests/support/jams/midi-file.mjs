// Writing a performance as a Standard MIDI File of format 1, with its tempo map and markers in the first track.

const ticksPerBeat = 480;
const sustainPedal = 64;

const bigEndian = (value, bytes) => Array.from({ length: bytes }, (_, index) => (value >>> (8 * (bytes - 1 - index))) & 0xff);
const meta = (type, data) => [0xff, type, data.length, ...data];
const chunk = (name, data) => Buffer.concat([Buffer.from(name), Buffer.from(bigEndian(data.length, 4)), Buffer.from(data)]);

function variableLength(value) {
  const bytes = [value & 0x7f];
  for (let rest = value >>> 7; rest > 0; rest >>>= 7) bytes.unshift((rest & 0x7f) | 0x80);
  return bytes;
}

/** Tempo changes on whole ticks, each with the time that a reader will compute for it. */
function tempoMap(tempos) {
  const map = [{ tick: 0, start: 0, microseconds: 500_000 }];
  for (const { start, bpm } of tempos) {
    const last = map.at(-1);
    const tick = tickAt([last], start);
    const elapsed = ((tick - last.tick) * last.microseconds) / 1e6 / ticksPerBeat;
    map.push({ tick, start: last.start + elapsed, microseconds: Math.round(6e7 / bpm) });
  }
  return map;
}

function tickAt(map, seconds) {
  const { tick, start, microseconds } = map.findLast((change) => change.start <= seconds);
  return tick + Math.round(((seconds - start) * 1e6 * ticksPerBeat) / microseconds);
}

/** `events` are `[tick, bytes]`; those on one tick keep their order. */
function track(events) {
  const timed = [...events].sort(([a], [b]) => a - b)
    .flatMap(([tick, bytes], index, sorted) => [...variableLength(tick - (sorted[index - 1]?.[0] ?? 0)), ...bytes]);
  return chunk('MTrk', [...timed, 0, ...meta(0x2f, [])]);
}

/** Ends each note before its key is struck again, or its release would silence the next one. */
function withoutOverlaps(notes) {
  const nextStrike = new Map();
  return [...notes].sort((a, b) => b.start - a.start).map((note) => {
    const key = `${note.channel}/${note.key}`;
    const end = Math.min(note.end, nextStrike.get(key) ?? Infinity);
    nextStrike.set(key, note.start);
    return { ...note, end };
  }).reverse();
}

/** Times are in seconds; `programs` are by channel. */
export function midiFile({ notes, pedals = [], tempos = [], programs = [], markers = [] }) {
  const map = tempoMap(tempos);
  const at = (seconds, bytes) => [tickAt(map, seconds), bytes];
  const conductor = [
    ...map.map(({ tick, microseconds }) => [tick, meta(0x51, bigEndian(microseconds, 3))]),
    ...markers.map((seconds) => at(seconds, meta(0x06, Buffer.from('keep')))),
  ];
  const music = [
    ...programs.map((program, channel) => [0, [0xc0 | channel, program]]),
    ...pedals.flatMap(({ start, end, channel = 0, controller = sustainPedal }) =>
      [at(start, [0xb0 | channel, controller, 127]), at(end, [0xb0 | channel, controller, 0])]),
    ...withoutOverlaps(notes).flatMap(({ start, end, channel, key, velocity }) =>
      [at(start, [0x90 | channel, key, velocity]), at(end, [0x80 | channel, key, 0])]),
  ];
  return Buffer.concat([chunk('MThd', [1, 2, ticksPerBeat].flatMap((field) => bigEndian(field, 2))), track(conductor), track(music)]);
}
