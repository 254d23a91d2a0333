import { useSignal } from '@preact/signals';
import { Button } from '../../components/Button';
import { Page, Pending } from '../../components/Page';
import { play, playback, playhead, stopPlaying } from '../../jam/player';
import type { JamView } from '../../jam/types';
import { timecode } from '../../jam/wording';
import { toJams } from '../../shell/router';
import { visible } from '../../text/words';
import { DeleteJam } from './DeleteJam';
import { Expiry } from './Expiry';
import { Ideas } from './Ideas';
import { aboutJam } from './JamTags';
import { KeptMoments } from './KeptMoments';
import { mayChange } from './permissions';
import { canSound, isGone } from './remains';
import { Standing } from './Standing';
import { Takes } from './Takes';
import { Timeline } from './Timeline';
import { type Actions, useActions } from './use-actions';
import { useJam } from './use-jam';
import { useSelection } from './use-selection';

export function OneJam({ jamId }: { jamId: string }) {
  const live = useJam(jamId);
  const jam = live.data.value;
  const actions = useActions(jamId, live.reload);
  if (!jam || live.refusal.value) {
    return (
      <Page wide title="Jam" back={toJams}>
        <Pending live={live} />
      </Page>
    );
  }
  return (
    <Page
      wide
      title={visible(jam.name)}
      lead={aboutJam(jam)}
      back={toJams}
      action={mayChange() && <DeleteJam jam={jam} />}
    >
      <Standing jam={jam} actions={actions} />
      <Expiry jam={jam} />
      {jam.kind !== 'empty' && !isGone(jam) && <Music jam={jam} actions={actions} />}
      <KeptMoments jam={jam} actions={actions} />
      <Takes jam={jam} actions={actions} />
      {actions.outcome}
    </Page>
  );
}

function Music({ jam, actions }: { jam: JamView; actions: Actions }) {
  const cursor = useSignal(0);
  const playing = playback.value?.jamId === jam.jam_id;
  const hear = (from: number) => {
    cursor.value = from;
    if (canSound(jam)) play(jam.jam_id, { from, to: jam.duration });
  };
  const pause = () => {
    cursor.value = playhead.value;
    stopPlaying();
  };
  const timeline = { jam, cursor, hear, ...useSelection(jam) };
  return (
    <>
      <section class="card padded stack" aria-label="The whole jam">
        <Timeline {...timeline} />
        <div class="cluster">
          {canSound(jam) && (
            <Button
              small
              icon={playing ? 'stop' : 'play'}
              onClick={() => (playing ? pause() : hear(cursor.value))}
            >
              {playing ? 'Pause' : `Play from ${timecode(cursor.value)}`}
            </Button>
          )}
          {mayChange() && (
            <Button
              small
              icon="flag"
              unavailable={actions.busy}
              onClick={() => actions.keep({ t: playing ? playhead.value : cursor.value })}
            >
              Keep this spot
            </Button>
          )}
          <p class="timeline-hint small soft">
            {canSound(jam) ? 'Pick any spot to hear it.' : 'This jam has no sound to play.'}
          </p>
        </div>
      </section>
      <Ideas {...timeline} actions={actions} />
    </>
  );
}
