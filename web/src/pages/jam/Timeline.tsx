import './Timeline.css';
import type { Signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { Icon } from '../../components/Icon';
import { playback, playhead, stopPlaying } from '../../jam/player';
import type { Idea, JamView, Span } from '../../jam/types';
import { curves, timecode } from '../../jam/wording';
import * as drawing from './drawing';

export interface TimelineProps {
  jam: JamView;
  selected: Idea | undefined;
  /** Where playing would begin. */
  cursor: Signal<number>;
  hear: (from: number) => void;
  select: (idea: Idea) => void;
}

/** A key's move, as a part of the timeline's width. */
const MOVES: Partial<Record<string, number>> = {
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  ArrowRight: 0.01,
  ArrowUp: 0.01,
  PageDown: -0.1,
  PageUp: 0.1,
  Home: -1,
  End: 1,
};

const percent = (fraction: number) => `${(fraction * 100).toFixed(3)}%`;

/** The whole jam with its curves, or with `window`, a close-up of the playing alone. */
export function Timeline({ window, ...props }: TimelineProps & { window?: Span }) {
  const { jam, selected, cursor, hear, select } = props;
  const span = window ?? { from: 0, to: jam.duration };
  const length = span.to - span.from;
  const within = (seconds: number) => Math.min(Math.max(seconds, span.from), span.to);
  const inView = (seconds: number) => within(seconds) === seconds;
  const at = (seconds: number) => ({ left: percent(drawing.fractionAt(span, within(seconds))) });

  const across = ({ approach, abandon }: Idea) => ({
    ...at(approach),
    width: percent((within(abandon) - within(approach)) / length),
  });

  function onKeyDown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    const playing = playback.value?.jamId === jam.jam_id;
    if (move) {
      const from = playing ? playhead.value : cursor.value;
      cursor.value = within(within(from) + Math.sign(move) * Math.max(Math.abs(move) * length, 1));
      if (playing) hear(cursor.value);
    } else if (event.key === 'Enter' || event.key === ' ') {
      if (playing) stopPlaying();
      else hear(within(cursor.value));
    } else return;
    event.preventDefault();
  }

  return (
    <div class={window ? 'jam-timeline jam-close-up' : 'jam-timeline'}>
      <div
        class="jam-lanes"
        role="slider"
        tabIndex={0}
        aria-label={`Position in the ${window ? 'close-up' : 'jam'}. Enter plays.`}
        aria-valuemin={Math.floor(span.from)}
        aria-valuemax={Math.floor(span.to)}
        aria-valuenow={Math.floor(within(cursor.value))}
        aria-valuetext={timecode(within(cursor.value))}
        onKeyDown={onKeyDown}
        onClick={({ currentTarget, clientX }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          const seconds = within(span.from + ((clientX - left) / width) * length);
          const under = jam.near_misses.find(
            (one) => one.approach <= seconds && seconds <= one.abandon,
          );
          if (under) select(under);
          hear(seconds);
        }}
      >
        {jam.near_misses.map(
          (miss, index) =>
            inView(miss.peak) && (
              <div
                key={miss.id}
                class={miss.id === selected?.id ? 'jam-band jam-band-selected' : 'jam-band'}
                style={across(miss)}
              >
                <span class="miss-rank">{index + 1}</span>
              </div>
            ),
        )}
        {selected && !jam.near_misses.some(({ id }) => id === selected.id) && (
          <div class="jam-band jam-band-other" style={across(selected)} />
        )}
        <Lanes jam={jam} span={span} withCurves={!window} />
        {jam.markers
          .filter(({ t }) => inView(t))
          .map(({ t, kind }) => (
            <div key={`${kind} ${String(t)}`} class="jam-marker" style={at(t)}>
              <Icon name={kind === 'export' ? 'down' : 'flag'} />
            </div>
          ))}
        <Playhead jamId={jam.jam_id} span={span} cursor={cursor} />
      </div>
      <div class="jam-ticks" aria-hidden="true">
        {drawing.ticksIn(span).map((seconds) => (
          <span key={seconds} style={at(seconds)}>
            {timecode(seconds)}
          </span>
        ))}
      </div>
    </div>
  );
}

function Lanes({ jam, span, withCurves }: { jam: JamView; span: Span; withCurves: boolean }) {
  return useMemo(() => {
    const playing = jam.notes
      ? drawing.pianoRollPath(span, jam.notes)
      : drawing.waveformPath(span, jam.levels, jam.step);
    return (
      <>
        <div class={jam.notes ? 'jam-lane jam-notes' : 'jam-lane jam-waveform'}>
          <Shape path={playing} />
        </div>
        {withCurves &&
          curves.map(({ curve, name, meaning }) => (
            <div key={curve} class={`jam-lane jam-curve curve-${curve}`}>
              <p>
                <strong>{name}</strong> {meaning}
              </p>
              <Shape path={drawing.curvePath(span, jam.curves[curve], jam.step)} />
            </div>
          ))}
      </>
    );
  }, [jam, span.from, span.to, withCurves]);
}

const Shape = ({ path }: { path: string }) => (
  <svg
    viewBox={`0 0 ${String(drawing.WIDTH)} ${String(drawing.HEIGHT)}`}
    preserveAspectRatio="none"
    aria-hidden="true"
  >
    <path d={path} />
  </svg>
);

/** Apart from the timeline, so that only this is drawn again as the music moves. */
function Playhead({ jamId, span, cursor }: { jamId: string; span: Span; cursor: Signal<number> }) {
  const seconds = playback.value?.jamId === jamId ? playhead.value : cursor.value;
  const fraction = drawing.fractionAt(span, seconds);
  if (fraction <= 0 || fraction > 1) return null;
  return <div class="jam-playhead" style={{ left: percent(fraction) }} />;
}
