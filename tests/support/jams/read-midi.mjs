// Reading a Standard MIDI File back into a performance, without Kept's help.

import { midiEvents } from '../sound.mjs';

const sustainPedal = 64;

/** Every event in the order of playing, with its time in `seconds`. */
function timedEvents(file) {
  let [beatsGone, seconds, secondsABeat] = [0, 0, 0.5];
  return midiEvents(file)
    .sort((a, b) => a.beat - b.beat)
    .map(({ beat, status, data }) => {
      seconds += (beat - beatsGone) * secondsABeat;
      beatsGone = beat;
      if (status === 0xff && data[0] === 0x51)
        secondsABeat = Buffer.from(data).readUIntBE(1, 3) / 1e6;
      return { seconds, status, data };
    });
}

/** Gives `{ notes, pedals, duration }` in seconds, as midiFile takes them. Tempo, meter and key are left behind. */
export function readMidi(file) {
  const events = timedEvents(file);
  const duration = events.at(-1).seconds;
  const [notes, pedals, down] = [[], [], new Map()];
  for (const {
    seconds,
    status,
    data: [key, value],
  } of events) {
    const [kind, channel] = [status & 0xf0, status & 0x0f];
    const isPedal = kind === 0xb0 && key === sustainPedal;
    if (!isPedal && kind !== 0x80 && kind !== 0x90) continue;
    const name = `${channel}/${isPedal ? 'pedal' : key}`;
    const isDown = isPedal ? value >= 64 : kind === 0x90 && value > 0;
    if (isPedal && isDown && down.has(name)) continue;
    if (down.has(name)) down.get(name).end = seconds;
    down.delete(name);
    if (!isDown) continue;
    down.set(name, {
      start: seconds,
      end: duration,
      channel,
      ...(!isPedal && { key, velocity: value }),
    });
    (isPedal ? pedals : notes).push(down.get(name));
  }
  return { notes, pedals, duration };
}
