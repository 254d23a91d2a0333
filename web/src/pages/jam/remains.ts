// What is left of a jam, and so what can be done with it.
import type { Jam, JamView, Span } from '../../jam/types';

// People say "keep that" after the thing that they mean.
const BEFORE_S = 20;
const AFTER_S = 10;
const ROUNDING_S = 0.02;

/** Only its kept moments remain. */
export const isGone = ({ state }: Jam) => state === 'expired' || state === 'deleted';

export const canSound = (jam: Jam) => (jam.kind === 'audio' || jam.kind === 'midi') && !isGone(jam);

/** Kept compares tunes by their notes. */
export const canCompare = (jam: Jam) => jam.kind === 'midi' && !isGone(jam);

export const marksOf = (jam: JamView) =>
  canSound(jam) ? jam.markers.filter(({ kind }) => kind === 'capture').map(({ t }) => t) : [];

export const holds = ({ from, to }: Span, t: number) => from <= t && t <= to;

export const aroundMark = ({ duration }: Jam, t: number): Span => ({
  from: Math.max(0, t - BEFORE_S),
  to: Math.min(duration, t + AFTER_S),
});

/** As Kept counts them: no one file holds all that is around the mark. */
export const unexportedMarks = (jam: JamView) =>
  marksOf(jam).filter((t) => {
    const { from, to } = aroundMark(jam, t);
    return !jam.moments.some(
      (file) => holds(file, from + ROUNDING_S) && holds(file, to - ROUNDING_S),
    );
  });
