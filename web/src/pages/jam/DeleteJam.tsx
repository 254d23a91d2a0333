import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { Choice } from '../../components/Fields';
import { recording, stopRecording } from '../../jam/recorder';
import type { JamView } from '../../jam/types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { goToResult } from '../../shell/router';
import { count } from '../../text/quantities';
import { justDeleted } from './Deleted';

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
        The recording is removed from Kept for good. Downloads and backups of it are not touched.
      </p>
      {jam.moments.length > 0 && (
        <Choice
          label={`Keep its ${count(jam.moments.length, 'exported moment')}`}
          checked={keepMoments}
          onChange={setKeepMoments}
        />
      )}
    </FormDialog>
  );
}
