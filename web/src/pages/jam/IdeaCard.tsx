import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure, Tag } from '../../components/Notice';
import { play } from '../../jam/player';
import { StageGraph } from '../../jam/StageGraph';
import type { Idea } from '../../jam/types';
import { guessReasons, ideaName, isGuess, spanText, timecode } from '../../jam/wording';
import { likeAddress, stretchInAddress } from './addresses';
import { Explained, useExplanation } from './Explained';
import { ExportButton } from './ExportButton';
import { mayChange } from './permissions';
import { canCompare, canSound, holds, marksOf } from './remains';
import { Timeline, type TimelineProps } from './Timeline';
import type { Actions } from './use-actions';
import { spanOf } from './use-selection';

/** In a longer jam, an idea is too narrow to read on the whole timeline. */
const CLOSE_UP_FROM_S = 240;
const CLOSE_UP_MARGIN_S = 15;

type Props = TimelineProps & { selected: Idea; actions: Actions };

const boundsOf = ({ approach, abandon }: Idea) => ({ from: approach, to: abandon });

export function IdeaCard({ actions, ...timeline }: Props) {
  const { jam, selected: idea } = timeline;
  const { told, failure } = useExplanation(jam, idea);
  const card = useRef<HTMLElement>(null);
  const linkedTo = stretchInAddress()?.id;
  useEffect(() => {
    if (linkedTo) card.current?.scrollIntoView();
  }, [linkedTo]);

  const bounds = boundsOf(idea);
  const closeUp = {
    from: Math.max(0, idea.approach - CLOSE_UP_MARGIN_S),
    to: Math.min(jam.duration, spanOf(idea).to + CLOSE_UP_MARGIN_S),
  };
  const graph = isGuess(idea) ? told?.near_miss.graph : idea.graph;
  const isExported = jam.markers.some(({ kind, t }) => kind === 'export' && holds(bounds, t));
  const isKept = marksOf(jam).some((t) => Math.abs(t - idea.peak) < 1);
  return (
    <article
      ref={card}
      class="card padded miss"
      aria-label={`${ideaName(idea)} at ${timecode(idea.peak)}`}
    >
      <header>
        <p class="cluster">
          <span class="eyebrow">
            {ideaName(idea)} · {spanText(bounds)}
          </span>
          {isKept && <Tag tone="good">Kept</Tag>}
          {isExported && <Tag tone="good">Exported</Tag>}
        </p>
        {isGuess(idea) && <p class="small soft">{guessReasons[idea.kind]}</p>}
      </header>
      <IdeaButtons {...timeline} actions={actions} isKept={isKept} />
      <div class="miss-words" aria-live="polite">
        <Failure text={failure} />
        {told && <Explained told={told} />}
      </div>
      {graph && (
        <StageGraph
          graph={graph}
          hear={canSound(jam) ? (from) => play(jam.jam_id, { ...closeUp, from }) : undefined}
        />
      )}
      {jam.duration > CLOSE_UP_FROM_S && <Timeline {...timeline} window={closeUp} />}
    </article>
  );
}

function IdeaButtons({
  jam,
  selected: idea,
  select,
  actions,
  isKept,
}: Props & { isKept: boolean }) {
  const named = { near_miss_id: idea.id };
  const span = boundsOf(idea);
  const exporting = { span, named, actions };
  // Any tap here chooses the idea, so that the next is about the same one.
  return (
    <div class="cluster idea-buttons" onClick={() => select(idea)}>
      {canSound(jam) && (
        <Button look="primary" icon="repeat" onClick={() => play(jam.jam_id, spanOf(idea), true)}>
          Take me back
        </Button>
      )}
      {mayChange() && (
        <>
          <Button
            icon="flag"
            unavailable={actions.busy || isKept}
            onClick={() => actions.keep(named)}
          >
            Keep
          </Button>
          {jam.kind === 'midi' && <ExportButton format="midi" {...exporting} />}
          {canSound(jam) && <ExportButton format="wav" {...exporting} />}
        </>
      )}
      {canCompare(jam) && (
        <a
          class="button button-quiet"
          href={likeAddress({ jam_id: jam.jam_id, id: idea.id, ...span })}
        >
          More like this
        </a>
      )}
    </div>
  );
}
