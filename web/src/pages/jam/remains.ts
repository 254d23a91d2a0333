// What is left of a jam, and so what can be done with it.
import type { Jam, JamView, Span } from '../../jam/types';

/** Only its kept moments remain. */
export const isGone = ({ state }: Jam) => state === 'expired' || state === 'deleted';

export const canSound = (jam: Jam) => (jam.kind === 'audio' || jam.kind === 'midi') && !isGone(jam);

/** Kept compares tunes by their notes. */
export const canCompare = (jam: Jam) => jam.kind === 'midi' && !isGone(jam);

export const marksOf = (jam: JamView) =>
  canSound(jam) ? jam.markers.filter(({ kind }) => kind === 'capture').map(({ t }) => t) : [];

export const holds = ({ from, to }: Span, t: number) => from <= t && t <= to;
