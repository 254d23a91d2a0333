// Which idea the card shows. One that was chosen stays there, though keeping or exporting it takes
// it off Kept's lists.
import { useEffect, useState } from 'preact/hooks';
import { playedCue } from '../../jam/follow';
import type { Idea, JamView, Span } from '../../jam/types';
import { stretchInAddress } from './addresses';

const LEAD_IN_S = 2;
/** A peak moves a little as a jam that is still being played is scored again. */
const SAME_PEAK_S = 3;
const SAME_CUE_S = 5;

const ideasIn = (jam: JamView): Idea[] => [...jam.near_misses, ...jam.guesses];

/** With a moment of what led up to it, unless it begins where the playing did. */
export function spanOf({ kind, approach, abandon, safe_loop }: Idea): Span {
  const leadIn = kind === 'passage' || kind === 'last_played' ? 0 : LEAD_IN_S;
  return { from: Math.max(0, approach - leadIn), to: safe_loop ?? abandon };
}

const passage = (id: string, { from, to }: Span): Idea => ({
  id,
  kind: 'passage',
  approach: from,
  peak: (from + to) / 2,
  abandon: to,
});

function asItIsNow(chosen: Idea, offered: Idea[]): Idea {
  const same = offered.find(({ id }) => id === chosen.id);
  if (same) return same;
  // More has been played since.
  if (chosen.kind === 'last_played') return { ...chosen, kind: 'passage' };
  // Any other id names its own stretch, which must not shift between two exports.
  if (chosen.kind !== 'near_miss') return chosen;
  const isNear = ({ kind, peak }: Idea) =>
    kind === chosen.kind && Math.abs(peak - chosen.peak) <= SAME_PEAK_S;
  return offered.find(isNear) ?? chosen;
}

/** The idea that a cue plays. A search may cue a stretch that is none of them. */
function cuedBy(cue: Span, ideas: Idea[]): Idea {
  const offBy = (idea: Idea) =>
    Math.abs(spanOf(idea).from - cue.from) + Math.abs(spanOf(idea).to - cue.to);
  const [nearest] = ideas
    .filter((idea) => offBy(idea) < SAME_CUE_S)
    .sort((a, b) => offBy(a) - offBy(b));
  return nearest ?? passage(`part_${cue.from.toFixed(1)}-${cue.to.toFixed(1)}`, cue);
}

export function useSelection(jam: JamView) {
  const offered = ideasIn(jam);
  const [chosen, select] = useState<Idea>();

  const cue = playedCue.value;
  useEffect(() => {
    if (cue?.jam_id === jam.jam_id) select(cuedBy(cue, chosen ? [...offered, chosen] : offered));
  }, [cue]);
  // After the cue, which may be an old one when the page opens.
  const named = stretchInAddress();
  useEffect(() => {
    if (named) select(undefined);
  }, [named?.id]);

  const wanted = chosen ?? (named && passage(named.id, named));
  return { selected: wanted ? asItIsNow(wanted, offered) : offered[0], select };
}
