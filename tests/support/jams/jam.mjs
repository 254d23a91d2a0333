// A generated jam: a loop, interrupted by near-misses and by decoys that only resemble them.

import { dice } from './dice.mjs';
import { composeIdea, composeLoop, composeScale, major, minor } from './phrases.mjs';
import { Player } from './player.mjs';
import { exactly, playing, styles } from './styles.mjs';

const decoyKinds = ['kept_section', 'kept_section', 'captured', 'repeated', 'louder', 'quieter', 'pause', 'fill', 'wrong_note'];
const hundredths = (seconds) => Math.round(seconds * 100) / 100;
const rounded = ({ start, end }) => ({ start: hundredths(start), end: hundredths(end) });

function formBand(seed) {
  const luck = dice(seed);
  const style = styles[seed % styles.length];
  return {
    luck,
    style,
    beats: style.beats ?? 4,
    bpm: luck.between(...style.tempo),
    key: luck.whole(0, 11),
    scale: luck.pick([major, minor]),
    lead: luck.pick(['motif', 'motif', 'motif', 'loose', 'loose', 'none']),
    hasBass: luck.chance(style.bass),
    hasDrums: luck.chance(style.drums),
    programs: style.programs.map(luck.pick),
  };
}

/** Has one method for each kind of event, named as in the labels. */
class Jam {
  labels = { near_misses: [], decoys: [], markers: [] };
  #band;
  #loop;
  #toRepeat;

  constructor(band, player) {
    this.#band = band;
    this.player = player;
    this.#loop = composeLoop(band);
  }

  /** Plays the loop at least twice, for about this long. */
  settle(seconds) {
    return this.#loopFor(seconds, 2);
  }

  near_miss() {
    const strength = this.#band.luck.whole(1, 3);
    const { phrase, changes } = this.#idea(strength);
    this.labels.near_misses.push({ ...rounded(this.player.play(phrase)), strength, changes });
  }

  captured() {
    const span = this.player.play(this.#idea().phrase);
    const marker = hundredths(this.#band.luck.between(span.start + 2, span.end + 3));
    this.labels.markers.push(marker);
    this.#decoy('captured', span, { marker });
  }

  repeated() {
    this.#toRepeat ??= this.#idea().phrase;
    this.#decoy('repeated', this.player.play(this.#toRepeat));
  }

  kept_section() {
    const earlier = this.#loop;
    this.#loop = composeLoop(this.#band);
    this.#decoy('kept_section', this.#loopFor(this.#band.luck.between(24, 34), 3));
    if (this.#band.luck.chance(0.5)) this.#loop = earlier;
  }

  louder() {
    this.#decoy('louder', this.#loopFor(this.#band.luck.between(4, 12), 1, 1.4));
  }

  quieter() {
    this.#decoy('quieter', this.#loopFor(this.#band.luck.between(4, 12), 1, 0.56));
  }

  pause() {
    this.#decoy('pause', this.player.rest(this.#band.luck.between(3, 6)));
  }

  fill() {
    this.#decoy('fill', this.player.fill());
  }

  wrong_note() {
    this.#decoy('wrong_note', this.player.slip());
  }

  ending() {
    this.#decoy('ending', this.player.play(this.#idea(3).phrase));
  }

  #decoy(kind, span, more = {}) {
    this.labels.decoys.push({ kind, ...rounded(span), ...more });
  }

  #loopFor(seconds, fewestRounds, force = 1) {
    const start = this.player.now;
    for (let round = 0; round < fewestRounds || this.player.now - start < seconds; round += 1) {
      this.player.play(this.#loop, force);
    }
    return { start, end: this.player.now };
  }

  #idea(strength = this.#band.luck.whole(2, 3)) {
    const { luck, beats, bpm } = this.#band;
    const changes = luck.shuffled(['harmony', 'melody', 'rhythm']).slice(0, strength).sort();
    const barSeconds = (beats * 60) / bpm;
    const bars = Math.max(Math.ceil(4.3 / barSeconds), Math.round(luck.between(4.5, 11.5) / barSeconds));
    return { changes, phrase: composeIdea(this.#band, this.#loop, bars, changes) };
  }
}

/** The events of three to five minutes. An idea that is played twice takes two places. */
function chooseEvents(luck) {
  const nearMisses = Array(luck.pick([0, 1, 1, 2, 2, 3, 3])).fill('near_miss');
  const decoys = luck.shuffled(decoyKinds).slice(0, luck.whole(2, 4));
  return luck.shuffled([...nearMisses, ...decoys, ...decoys.filter((kind) => kind === 'repeated')]);
}

/**
 * The performance and its labels. `mode` is `tight` or `loose`; `events` names what happens between
 * stretches of the loop, such as `['near_miss', 'pause']`, and is otherwise left to the seed.
 */
export function generateJam(seed, { mode = 'loose', events } = {}) {
  const band = formBand(seed);
  const { luck } = band;
  const player = new Player(band, playing[mode]);
  const jam = new Jam(band, player);
  jam.settle(luck.between(16, 30));
  for (const event of events ?? chooseEvents(luck)) {
    jam[event]();
    jam.settle(luck.between(14, 28));
  }
  if (!events && luck.chance(0.2)) jam.ending();
  const { notes, pedals, tempos } = player;
  return {
    performance: { notes, pedals, tempos, programs: band.programs, markers: jam.labels.markers },
    labels: { ...jam.labels, duration: hundredths(player.now), style: band.style.name, lead: band.lead, drums: band.hasDrums },
  };
}

/** Scale practice: one scale up and down, over and over, with nothing in it to find. */
export function generateScales(seed, seconds, { mode = 'loose' } = {}) {
  const band = { ...formBand(seed), lead: 'motif' };
  const player = new Player(band, playing[mode]);
  const scale = composeScale(band);
  while (player.now < seconds) player.play(scale);
  const { notes, tempos } = player;
  return {
    performance: { notes, tempos, programs: band.programs },
    labels: { near_misses: [], decoys: [], markers: [], duration: hundredths(player.now), style: 'scales' },
  };
}

/** A tune of its own, played once and exactly, in about `seconds`: alone, or over its chords and bass. */
export function generatePhrase(seed, seconds, { alone = false } = {}) {
  const band = { ...formBand(seed), lead: 'motif', hasDrums: false };
  const player = new Player(band, exactly);
  player.now = 0;
  const bars = Math.max(2, Math.round(seconds / (band.beats * player.beat)));
  const phrase = composeIdea(band, composeLoop(band), bars, ['melody']);
  player.play(phrase.map((bar) => ({ ...bar, shift: 12, ...(alone && { chords: [], bass: [] }) })));
  return { notes: player.notes, duration: player.now };
}
