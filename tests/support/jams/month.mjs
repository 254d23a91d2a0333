// A month of sittings, in which one phrase comes back on more days than anything else but scales.

import { dice } from './dice.mjs';
import { generateJam, generatePhrase, generateScales } from './jam.mjs';
import { excerpt, joined, loosened, passageOf, rest, stretched, transposed } from './passages.mjs';

const decoyCount = 5;
const freshSeed = (luck) => luck.whole(1e4, 1e9);

/** Material with no recording behind it. Each call gives something that no other does. */
export const generatedMaterial = (luck) => ({
  /** `{ name, playings }`: one passage or more, which are the same music. */
  phrase() {
    const [seed, seconds, alone] = [freshSeed(luck), luck.between(4, 12), luck.chance(1 / 3)];
    return {
      name: `generated ${alone ? 'tune' : 'tune with chords'} ${seed}`,
      playings: [generatePhrase(seed, seconds, { alone })],
    };
  },
  /** `{ name, passage }`, for one day. */
  filler() {
    const seed = freshSeed(luck);
    const { performance } = generateJam(seed, {
      events: [luck.pick(['near_miss', 'kept_section', 'repeated'])],
    });
    return { name: `generated jam ${seed}`, passage: passageOf(performance.notes) };
  },
});

/** A playing for each of `days`, in its own key and tempo, and by another player where there is one. */
function playingsOn(days, { name, playings }, role, luck) {
  const players = luck.shuffled(playings);
  return days.map((day, index) => {
    const [semitones, stretch] = [luck.whole(-6, 6), luck.between(0.7, 1.4)];
    const moved = stretched(transposed(players[index % players.length], semitones), stretch);
    const { slips, ...passage } = loosened(moved, luck);
    return { day, role, name, semitones, stretch, slips, passage };
  });
}

/** The parts in any order, running straight on, after a breath or after a pause. */
function sitting(parts, luck) {
  const ordered = luck.shuffled(parts);
  const gap = () => rest(luck.pick([0.1, luck.between(0.5, 2), luck.between(4.5, 9)]));
  const { notes, spans } = joined(...ordered.flatMap(({ passage }) => [gap(), passage]));
  return {
    notes,
    parts: ordered.map((part, index) => ({ ...part, passage: undefined, ...spans[2 * index + 1] })),
  };
}

/**
 * One `{ notes, parts }` a day. A part has a `name`, `start`, `end` and `role`: `planted` (on 3 to 5 days),
 * `decoy` (on two), `filler` (on one) or `scales` (on half of them).
 */
export function generateMonth(seed, { days = 30, materialFrom = generatedMaterial } = {}) {
  const luck = dice(seed);
  const material = materialFrom(luck);
  const everyDay = Array.from({ length: days }, (_, day) => day);
  const someDays = (count) => luck.shuffled(everyDay).slice(0, count);
  const scales = (day) => {
    const { performance } = generateScales(freshSeed(luck), 60);
    return {
      day,
      role: 'scales',
      name: 'scales',
      passage: excerpt(performance, 0, luck.between(20, 60)),
    };
  };
  const parts = [
    ...playingsOn(someDays(luck.whole(3, 5)), material.phrase(), 'planted', luck),
    ...Array.from({ length: decoyCount }, () =>
      playingsOn(someDays(2), material.phrase(), 'decoy', luck),
    ).flat(),
    ...luck
      .shuffled([...everyDay, ...everyDay])
      .map((day) => ({ day, role: 'filler', ...material.filler() })),
    ...someDays(Math.ceil(days / 2)).map(scales),
  ];
  return everyDay.map((day) =>
    sitting(
      parts.filter((part) => part.day === day),
      luck,
    ),
  );
}

/** Whether a result is that stretch: they share half of the shorter, and the result is no longer than an idea. */
export function isAt({ from, to }, { start, end }) {
  const shared = Math.min(to, end) - Math.max(from, start);
  return shared >= Math.min(to - from, end - start) / 2 && to - from <= 30;
}
