import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { folders } from '../../kept/household';
import { call } from '../../kept/tools';
import type { Folder } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { goToResult } from '../../shell/router';
import { backUpToNewDisk } from '../ask/tasks';

/** Kept refuses a disk that it doesn't know, as only a person can tell new from unplugged. */
export function ReplaceDisk({ disk }: { disk: Folder }) {
  const [asking, setAsking] = useState(false);
  const request = useRequest();
  const sources = folders.value.filter(({ role, available }) => role === 'files' && available);
  if (sources.length === 0) return null;

  async function propose() {
    goToResult(await call('run_task', backUpToNewDisk(sources, disk)));
  }

  return (
    <>
      <Button small look="quiet" label={`Replace ${disk.name}`} onClick={() => setAsking(true)}>
        Replace
      </Button>
      {asking && (
        <FormDialog
          title={`Replace ${disk.name}?`}
          request={request}
          submitLabel="Preview"
          onSubmit={propose}
          onClose={() => setAsking(false)}
        >
          <p class="soft">
            If the old disk is lost or broken, put the new one in its place first. You'll then
            choose which folders to back up to it. If the old one is only unplugged, plug it in
            instead.
          </p>
        </FormDialog>
      )}
    </>
  );
}
