// A simulated player, who turns bars into timed notes and never plays one the same way twice.

import { drum, stepOf } from './phrases.mjs';

const channel = { chords: 0, bass: 1, lead: 2, drums: 9 };
const toms = [50, 48, 45, 43];
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Player {
  /** `{ start, end, channel, key, velocity }`, in seconds. */
  notes = [];
  /** When the sustain pedal is down, as `{ start, end }`. */
  pedals = [];
  /** The tempo of each bar, as `{ start, bpm }`. */
  tempos = [];
  #band;
  #habits;
  #pace = 1;
  #force = 1;

  constructor(band, habits) {
    this.#band = band;
    this.#habits = habits;
    this.now = band.luck.between(0.3, 2);
  }

  get beat() {
    return 60 / (this.#band.bpm * this.#pace);
  }

  /** Plays a phrase once, and returns when that was. */
  play(phrase, force = 1) {
    const start = this.now;
    this.#force = force;
    for (const bar of phrase) this.#playBar(bar);
    return { start, end: this.now };
  }

  rest(seconds) {
    this.now += seconds;
    return { start: this.now - seconds, end: this.now };
  }

  /** Adds a run over the beat just played. */
  fill() {
    const { hasDrums, key, scale } = this.#band;
    toms.forEach((tom, index) => {
      const hit = { at: index / 4 - 1, beats: 0.25 };
      if (hasDrums) this.#strike(channel.drums, tom, hit, 95);
      else this.#strike(channel.lead, 60 + key + stepOf(scale, 7 + index), hit, 88);
    });
    return { start: this.now - this.beat, end: this.now };
  }

  /** Moves a recent note a semitone off. */
  slip() {
    const note = this.#band.luck.pick(this.notes.filter((played) => played.channel !== channel.drums).slice(-4));
    note.key += 1;
    return { start: note.start, end: note.end };
  }

  #playBar(bar) {
    const { luck, beats, style } = this.#band;
    this.#pace = 1 + 0.93 * (this.#pace - 1) + luck.spread(this.#habits.drift);
    this.tempos.push({ start: this.now, bpm: 60 / this.beat });
    this.#playChords(bar);
    this.#playBass(bar);
    this.#playLead(bar);
    for (const hit of this.#remembered(bar.drums)) {
      this.#strike(channel.drums, hit.key, { ...hit, beats: 0.1 }, hit.key > drum.snare ? 58 : 92);
    }
    const end = this.now + beats * this.beat;
    if (style.pedal) this.pedals.push({ start: this.now + 0.06, end: end - 0.04 });
    this.now = end;
  }

  #playChords({ root, shape, chords }) {
    const { luck, key, style } = this.#band;
    const voicing = {
      power: [0, 7, 12],
      strummed: [...shape, 12, 12 + shape[1]],
      broken: [...shape, 12, 12 + shape[1]],
    }[style.chords] ?? shape;
    const inverted = luck.chance(this.#habits.revoiced);
    const keys = voicing.map((step, index) => 48 + ((key + root) % 12) + step + (inverted && index === 0 ? 12 : 0));
    for (const hit of style.chords === 'held' && chords.length === 1 ? chords : this.#remembered(chords)) {
      const struck = style.chords === 'broken' ? [keys[hit.tone]] : [...keys];
      if (luck.chance(this.#habits.varied * (style.chords === 'held' ? 2 : 1))) struck.push(struck.shift() + 12);
      for (const note of struck) this.#strike(channel.chords, note, hit, 68);
    }
  }

  #playBass({ root, bass }) {
    const { luck, key } = this.#band;
    for (const hit of this.#remembered(bass)) {
      const interval = luck.chance(this.#habits.varied) ? luck.pick([0, 7, 12]) : hit.interval;
      this.#strike(channel.bass, 28 + ((key + root + 8) % 12) + interval, hit, 85);
    }
  }

  #playLead({ lead, shift }) {
    const { luck, key, scale } = this.#band;
    const wandering = this.#band.lead === 'loose' ? 0.35 : 1.5 * this.#habits.varied;
    const sound = (degree, hit) => this.#strike(channel.lead, 57 + key + shift + stepOf(scale, degree), hit, 83);
    for (const hit of this.#remembered(lead)) {
      sound(hit.degree + (luck.chance(wandering) ? luck.pick([-2, -1, 1, 2]) : 0), hit);
      if (luck.chance(this.#habits.added)) sound(hit.degree + 1, { at: hit.at - 0.25, beats: 0.25 });
    }
  }

  #remembered(hits) {
    return hits.filter(() => !this.#band.luck.chance(this.#habits.dropped));
  }

  #strike(onChannel, key, { at, beats }, velocity) {
    const { luck, style } = this.#band;
    const swung = style.swing && at % 1 === 0.5 ? at + 1 / 6 : at;
    const start = Math.max(0, this.now + swung * this.beat + luck.spread(this.#habits.timing));
    this.notes.push({
      start,
      end: start + beats * this.beat * luck.between(0.82, 1),
      channel: onChannel,
      key,
      velocity: clamp(Math.round(velocity * this.#force + luck.spread(this.#habits.touch)), 1, 127),
    });
  }
}
