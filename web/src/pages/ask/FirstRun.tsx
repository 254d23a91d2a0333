import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { recall, remember } from '../../kept/storage';
import type { Task } from '../../kept/types';
import { BackupGuide, firstWith } from './BackupGuide';

/** Whether to show the guide. Once shown it stays for its last step, after the folders are set. */
export function useFirstRun(): [shown: boolean, dismiss: (forGood: boolean) => void] {
  const [shown, setShown] = useState(
    () => !(firstWith('files') && firstWith('backup')) && !recall('setup-skipped'),
  );
  const dismiss = (forGood: boolean) => {
    if (forGood) remember('setup-skipped', 'yes');
    setShown(false);
  };
  return [shown, dismiss];
}

interface Props {
  busy: boolean;
  run: (task: Task) => void;
  skip: () => void;
}

export function FirstRun({ busy, run, skip }: Props) {
  return (
    <section class="first-run card padded stack" aria-labelledby="first-run-title">
      <div class="stack-tight">
        <h2 id="first-run-title">Your first backup, in three steps</h2>
        <p class="small soft">
          Kept can reach only the folders you choose, and a backup never deletes anything.
        </p>
      </div>
      <BackupGuide busy={busy} run={run} />
      <div class="first-run-skip">
        <Button small look="quiet" onClick={skip}>
          Skip this
        </Button>
      </div>
    </section>
  );
}
