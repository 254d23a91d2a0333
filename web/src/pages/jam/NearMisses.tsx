import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Empty, Section } from '../../components/Page';
import { play } from '../../jam/player';
import { StageGraph } from '../../jam/StageGraph';
import type { Explanation, JamView, NearMiss } from '../../jam/types';
import { timecode } from '../../jam/wording';
import { failureText } from '../../kept/failures';
import { call } from '../../kept/tools';
import { count } from '../../text/quantities';
import { capitalised, labelFor } from '../../text/words';
import { mayChange } from './permissions';
import { Timeline, type TimelineProps } from './Timeline';
import type { Actions } from './use-actions';
import { canSound, spanOf } from './use-jam';

/** In a longer jam, a near-miss is too narrow to read on the whole timeline. */
const CLOSE_UP_FROM_S = 240;
const CLOSE_UP_MARGIN_S = 15;

export function NearMisses({ actions, ...timeline }: TimelineProps & { actions: Actions }) {
  const { jam, selected, select } = timeline;
  if (!selected) return <NoneFound jam={jam} />;
  const closeUp = {
    from: Math.max(0, selected.approach - CLOSE_UP_MARGIN_S),
    to: Math.min(jam.duration, selected.safe_loop + CLOSE_UP_MARGIN_S),
  };
  return (
    <Section
      title="What you walked past"
      lead={`${count(jam.near_misses.length, 'near-miss', 'near-misses')}, the most promising first.`}
    >
      <div class="miss-choices">
        {jam.near_misses.map((miss, index) => (
          <button
            key={miss.id}
            type="button"
            class="button button-plain button-small"
            aria-pressed={miss === selected}
            onClick={() => select(miss)}
          >
            <span class="unseen">Near-miss</span> <span class="miss-rank">{index + 1}</span>{' '}
            {timecode(miss.peak)}
          </button>
        ))}
      </div>
      <article class="card padded miss" aria-label={`Near-miss at ${timecode(selected.peak)}`}>
        <Explained key={selected.id} jamId={jam.jam_id} miss={selected} />
        <MissButtons jam={jam} miss={selected} actions={actions} />
        <StageGraph
          miss={selected}
          hear={canSound(jam) ? (from) => play(jam.jam_id, { ...closeUp, from }) : undefined}
        />
        {jam.duration > CLOSE_UP_FROM_S && <Timeline {...timeline} window={closeUp} />}
      </article>
    </Section>
  );
}

function NoneFound({ jam }: { jam: JamView }) {
  const title = jam.markers.length > 0 ? 'Nothing else stood out' : 'Nothing stood out';
  return (
    <Empty icon="look" title={jam.state === 'recording' ? `${title} yet` : title}>
      <p>
        Kept listens for a few seconds of something new, played once and not kept, before a return
        to a loop.
      </p>
    </Empty>
  );
}

function Explained({ jamId, miss }: { jamId: string; miss: NearMiss }) {
  const [told, setTold] = useState<Explanation>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    call('explain_near_miss', { jam_id: jamId, near_miss_id: miss.id }).then(
      setTold,
      (reason: unknown) => setFailure(failureText(reason)),
    );
  }, []);
  return (
    <div class="miss-words" aria-live="polite">
      <Failure text={failure} />
      {told && (
        <>
          <div class="stack-tight">
            <p class="miss-explanation">{told.explanation}</p>
            {told.worded_by === 'model' && (
              <p class="small soft">Worded by a model, from what Kept measured.</p>
            )}
          </div>
          <dl class="miss-changes small">
            {told.changes.map(({ aspect, was, became }) => (
              <div key={aspect}>
                <dt class="eyebrow">{labelFor(aspect)}</dt>
                <dd>
                  <strong>{capitalised(became)}</strong>
                  <p class="soft">In the loop: {was}</p>
                </dd>
              </div>
            ))}
          </dl>
        </>
      )}
    </div>
  );
}

function MissButtons({ jam, miss, actions }: { jam: JamView; miss: NearMiss; actions: Actions }) {
  const named = { near_miss_id: miss.id };
  const unavailable = actions.busy;
  return (
    <div class="cluster">
      {canSound(jam) && (
        <Button look="primary" icon="repeat" onClick={() => play(jam.jam_id, spanOf(miss), true)}>
          Take me back
        </Button>
      )}
      {mayChange() && (
        <>
          <Button icon="flag" unavailable={unavailable} onClick={() => actions.keep(named)}>
            Keep
          </Button>
          {jam.kind === 'midi' && (
            <Button
              icon="down"
              unavailable={unavailable}
              onClick={() => actions.exportSeed(named, 'midi')}
            >
              Export MIDI
            </Button>
          )}
          {canSound(jam) && (
            <Button
              icon="down"
              unavailable={unavailable}
              onClick={() => actions.exportSeed(named, 'wav')}
            >
              Export WAV
            </Button>
          )}
        </>
      )}
    </div>
  );
}
