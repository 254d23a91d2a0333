import { Button } from '../../components/Button';
import { Failure, Notice } from '../../components/Notice';
import { Empty } from '../../components/Page';
import { recording } from '../../jam/recorder';
import type { JamView } from '../../jam/types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { mayRecord } from './permissions';
import { RecordButton } from './RecordButton';
import { isGone } from './remains';
import type { Actions } from './use-actions';

interface Props {
  jam: JamView;
  actions: Actions;
}

/** What there is to know about a jam before its music. */
export function Standing({ jam, actions }: Props) {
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
      {isGone(jam) && (
        <Notice tone="quiet" icon="clock">
          This recording {jam.state === 'expired' ? 'has expired' : 'was deleted'}, and is gone.
          {jam.moments.length > 0 && ' What was kept from it stays.'}
        </Notice>
      )}
      {open && !here && <OpenElsewhere jam={jam} actions={actions} />}
      {jam.kind === 'empty' && (here || !open) && (
        <Empty icon="music" title={here ? 'Listening…' : 'Nothing was played'}>
          {here && <p>Your playing appears here as it arrives.</p>}
        </Empty>
      )}
    </>
  );
}

function OpenElsewhere({ jam, actions }: Props) {
  const request = useRequest();
  const isSitting = jam.from_keyboard;
  const end = () => request.send(() => call('control_jam', { jam_id: jam.jam_id, action: 'stop' }));
  return (
    <>
      <Notice tone={isSitting ? 'good' : 'caution'} icon={isSitting ? 'piano' : 'microphone'}>
        <p>
          {isSitting
            ? 'This sitting is under way. It grows here as you play.'
            : "This jam is open for recording, but this page isn't listening."}
        </p>
        {mayRecord() && (
          <div class="cluster">
            {!isSitting && jam.kind === 'empty' && <RecordButton jamId={jam.jam_id} />}
            {isSitting && (
              <Button
                icon="flag"
                unavailable={actions.busy}
                onClick={() => actions.keep({ t: jam.duration })}
              >
                Keep that
              </Button>
            )}
            <Button busy={request.busy} onClick={end}>
              End the {isSitting ? 'sitting' : 'jam'}
            </Button>
          </div>
        )}
      </Notice>
      <Failure text={request.failure} />
    </>
  );
}
