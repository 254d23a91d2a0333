import { useSignal } from '@preact/signals';
import { Button } from '../../components/Button';
import { Failure, Notice } from '../../components/Notice';
import { Empty, Page, Pending } from '../../components/Page';
import { play, playback, playhead, stopPlaying } from '../../jam/player';
import { recording } from '../../jam/recorder';
import type { JamView } from '../../jam/types';
import { timecode } from '../../jam/wording';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { toJams } from '../../shell/router';
import { day } from '../../text/times';
import { joined, visible } from '../../text/words';
import { DeleteJam } from './DeleteJam';
import { aboutJam } from './JamTags';
import { KeptMoments } from './KeptMoments';
import { NearMisses } from './NearMisses';
import { mayChange, mayRecord } from './permissions';
import { RecordButton } from './RecordButton';
import { Timeline } from './Timeline';
import { useActions } from './use-actions';
import { canSound, useJam } from './use-jam';

export function OneJam({ jamId }: { jamId: string }) {
  const { live, jam, selected, select } = useJam(jamId);
  const actions = useActions(jamId, live.reload);
  const cursor = useSignal(0);
  if (!jam || live.refusal.value) {
    return (
      <Page wide title="Jam" back={toJams}>
        <Pending live={live} />
      </Page>
    );
  }

  const playing = playback.value?.jamId === jamId;
  const hear = (from: number) => {
    cursor.value = from;
    if (canSound(jam)) play(jamId, { from, to: jam.duration });
  };
  const pause = () => {
    cursor.value = playhead.value;
    stopPlaying();
  };
  const expiry = jam.state !== 'expired' && jam.expires_at && `Expires ${day(jam.expires_at)}`;
  return (
    <Page
      wide
      title={visible(jam.name)}
      lead={joined(aboutJam(jam), expiry)}
      back={toJams}
      action={mayChange() && <DeleteJam jam={jam} />}
    >
      <Standing jam={jam} />
      {jam.kind !== 'empty' && jam.state !== 'expired' && (
        <>
          <section class="card padded stack" aria-label="The whole jam">
            <Timeline jam={jam} selected={selected} cursor={cursor} hear={hear} select={select} />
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
          <Failure text={actions.failure} />
          {actions.outcome}
          <NearMisses
            jam={jam}
            selected={selected}
            select={select}
            cursor={cursor}
            hear={hear}
            actions={actions}
          />
        </>
      )}
      <KeptMoments jam={jam} actions={actions} />
    </Page>
  );
}

function Standing({ jam }: { jam: JamView }) {
  const here = recording.value?.jamId === jam.jam_id;
  const open = jam.state === 'recording';
  return (
    <>
      {jam.simulated && (
        <Notice tone="quiet">
          <p>
            <strong>Synthesised demo.</strong> Nobody played this.
          </p>
        </Notice>
      )}
      {jam.warning && <Notice tone="caution">{jam.warning}</Notice>}
      {jam.state === 'expired' && (
        <Notice tone="quiet" icon="clock">
          This recording has expired, and is gone. What was exported from it stays.
        </Notice>
      )}
      {open && !here && <OpenElsewhere jam={jam} />}
      {jam.kind === 'empty' && (here || !open) && (
        <Empty icon="music" title={here ? 'Listening…' : 'Nothing was played'}>
          {here && <p>Your playing appears here as it arrives.</p>}
        </Empty>
      )}
    </>
  );
}

function OpenElsewhere({ jam }: { jam: JamView }) {
  const request = useRequest();
  const end = () => request.send(() => call('control_jam', { jam_id: jam.jam_id, action: 'stop' }));
  return (
    <>
      <Notice tone="caution" icon="microphone">
        <p>This jam is open for recording, but this page isn't listening.</p>
        {mayRecord() && (
          <div class="cluster">
            {jam.kind === 'empty' && <RecordButton jamId={jam.jam_id} />}
            <Button busy={request.busy} onClick={end}>
              End the jam
            </Button>
          </div>
        )}
      </Notice>
      <Failure text={request.failure} />
    </>
  );
}
