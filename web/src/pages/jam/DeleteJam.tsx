import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { Choice } from '../../components/Fields';
import { Notice } from '../../components/Notice';
import { recording, stopRecording } from '../../jam/recorder';
import type { JamView } from '../../jam/types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { goToResult } from '../../shell/router';
import { count } from '../../text/quantities';
import { justDeleted } from './Deleted';
import { isGone } from './remains';

export function DeleteJam({ jam }: { jam: JamView }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button small label="Delete this jam" onClick={() => setAsking(true)}>
        Delete
      </Button>
      {asking && <Confirmation jam={jam} onClose={() => setAsking(false)} />}
    </>
  );
}

function Confirmation({ jam, onClose }: { jam: JamView; onClose: () => void }) {
  const request = useRequest();
  const [keepMoments, setKeepMoments] = useState(false);
  const marks = jam.unexported_marks;
  const exported = jam.moments.length;
  async function remove() {
    if (recording.value?.jamId === jam.jam_id) stopRecording();
    const { jam_id } = jam;
    const result = await call('control_jam', {
      jam_id,
      action: 'delete',
      keep_moments: keepMoments,
    });
    if (result.verdict !== 'done-and-proven') return goToResult(result);
    justDeleted.value = result;
    location.hash = '#/jam';
  }
  return (
    <FormDialog
      title="Delete this jam?"
      request={request}
      submitLabel="Delete"
      danger
      onSubmit={remove}
      onClose={onClose}
    >
      <p class="soft">
        {isGone(jam) ? 'What is left of it' : 'The recording'} is removed from Kept for good.
        Downloads and backups of it are not touched.
      </p>
      {!isGone(jam) && exported + marks > 0 && (
        <Choice label="Keep its moments" checked={keepMoments} onChange={setKeepMoments} />
      )}
      <div aria-live="polite">
        {exported + marks > 0 && (
          <Notice tone={keepMoments ? 'good' : 'caution'}>
            {exported > 0 && (
              <p>
                Its {count(exported, 'exported moment')} will {keepMoments ? 'stay' : 'go too'}.
              </p>
            )}
            {marks > 0 && (
              <p>
                {count(marks, 'mark')} that you never exported will be{' '}
                {keepMoments ? `saved first, as ${marks === 1 ? 'a file' : 'files'}` : 'lost'}.
              </p>
            )}
          </Notice>
        )}
      </div>
    </FormDialog>
  );
}
