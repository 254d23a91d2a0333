import { useEffect, useState } from 'preact/hooks';
import { playedCue } from '../../jam/follow';
import { readJam } from '../../jam/routes';
import type { JamView, NearMiss, Span } from '../../jam/types';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';

// A jam grows with every second played, which no topic announces.
const READ_EVERY_MS = 2000;
const LEAD_IN_S = 2;

export const canSound = ({ kind, state }: JamView) =>
  (kind === 'audio' || kind === 'midi') && state !== 'expired';

/** The idea, with a moment of what led up to it. */
export const spanOf = ({ approach, safe_loop }: NearMiss): Span => ({
  from: Math.max(0, approach - LEAD_IN_S),
  to: safe_loop,
});

export function useJam(jamId: string) {
  const live = useLive('jam', () => readJam(jamId));
  const jam = live.data.value;
  // Makes it the jam that "what did I walk past?" is about. Reading it reports any failure.
  useEffect(() => void call('list_near_misses', { jam_id: jamId }).catch(() => undefined), []);

  const growing = jam?.state === 'recording';
  useEffect(() => {
    if (!growing) return;
    const timer = setInterval(live.reload, READ_EVERY_MS);
    return () => clearInterval(timer);
  }, [growing]);

  // Held as a time, which outlasts the rescoring of a jam that is still being played.
  const [chosenAt, choose] = useState<number>();
  const cue = playedCue.value;
  useEffect(() => {
    if (cue?.jam_id === jamId) choose((cue.from + cue.to) / 2);
  }, [cue]);
  const isChosen = (miss: NearMiss) =>
    chosenAt !== undefined && spanOf(miss).from <= chosenAt && chosenAt <= miss.safe_loop;
  const selected = jam?.near_misses.find(isChosen) ?? jam?.near_misses[0];

  return { live, jam, selected, select: (miss: NearMiss) => choose(miss.peak) };
}
