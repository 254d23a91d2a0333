import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { StepNumber } from '../../components/StepNumber';
import { folders } from '../../kept/household';
import type { FolderRole, Task } from '../../kept/types';
import { FolderPicker } from '../folders/FolderPicker';
import { backUp } from './tasks';

export const firstWith = (role: FolderRole) => folders.value.find((folder) => folder.role === role);

/** From no folders to a first backup. */
export function BackupGuide({ busy, run }: { busy: boolean; run: (task: Task) => void }) {
  const [picking, setPicking] = useState<FolderRole>();
  const source = firstWith('files');
  const disk = firstWith('backup');
  return (
    <>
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
      {picking && <FolderPicker role={picking} onClose={() => setPicking(undefined)} />}
    </>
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
    <li class="guide-step">
      <StepNumber number={number} done={Boolean(done)} />
      <div>
        <h3>{title}</h3>
        <p class="small soft">{done ?? hint}</p>
        {!done && children}
      </div>
    </li>
  );
}
