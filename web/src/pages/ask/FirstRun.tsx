import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Icon } from '../../components/Icon';
import { folders } from '../../kept/household';
import { recall, remember } from '../../kept/storage';
import type { FolderRole } from '../../kept/types';
import { FolderPicker } from '../folders/FolderPicker';
import { backUp, type Task } from './tasks';

const firstWith = (role: FolderRole) => folders.value.find((folder) => folder.role === role);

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
  const [picking, setPicking] = useState<FolderRole>();
  const source = firstWith('files');
  const disk = firstWith('backup');
  return (
    <section class="first-run card padded stack" aria-labelledby="first-run-title">
      <div class="stack-tight">
        <h2 id="first-run-title">Your first backup, in three steps</h2>
        <p class="small soft">
          Kept can reach only the folders you choose, and a backup never deletes anything.
        </p>
      </div>
      <ol class="stack">
        <GuideStep
          number={1}
          title="A folder to look after"
          hint="Your photos are a good start."
          done={source?.path}
        >
          <Button look="primary" icon="folder" onClick={() => setPicking('files')}>
            Choose a folder
          </Button>
        </GuideStep>
        <GuideStep
          number={2}
          title="Somewhere for the copies"
          hint="A USB disk is best: plug it in first."
          done={disk?.path}
        >
          {source && (
            <Button look="primary" icon="disk" onClick={() => setPicking('backup')}>
              Choose a backup disk
            </Button>
          )}
        </GuideStep>
        <GuideStep
          number={3}
          title="Back it up"
          hint="Kept reads every copy back, then gives you a receipt."
        >
          {source && disk && (
            <Button
              look="primary"
              icon="shield"
              busy={busy}
              onClick={() => run(backUp(source, disk))}
            >
              Back up {source.name} now
            </Button>
          )}
        </GuideStep>
      </ol>
      <div class="first-run-skip">
        <Button small look="quiet" onClick={skip}>
          Skip this
        </Button>
      </div>
      {picking && <FolderPicker role={picking} onClose={() => setPicking(undefined)} />}
    </section>
  );
}

interface StepProps {
  number: number;
  title: string;
  hint: string;
  /** What was chosen, once it has been. */
  done?: string;
  children: ComponentChildren;
}

function GuideStep({ number, title, hint, done, children }: StepProps) {
  return (
    <li class={done ? 'guide-step guide-step-done' : 'guide-step'}>
      <span class="guide-number" aria-hidden="true">
        {done ? <Icon name="check" /> : number}
      </span>
      <div>
        <h3>{title}</h3>
        <p class="small soft">{done ?? hint}</p>
        {!done && children}
      </div>
    </li>
  );
}
