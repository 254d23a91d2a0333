import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { StepNumber } from '../../components/StepNumber';
import { folders } from '../../kept/household';
import type { Folder, FolderRole, Task } from '../../kept/types';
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
          chosen={source}
          onChange={() => setPicking('files')}
        >
          <Button look="primary" icon="folder" onClick={() => setPicking('files')}>
            Choose a folder
          </Button>
        </GuideStep>
        <GuideStep
          number={2}
          title="Somewhere for the copies"
          hint="A USB disk is best: plug it in first."
          chosen={disk}
          onChange={() => setPicking('backup')}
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
      {picking && (
        <FolderPicker
          role={picking}
          replaces={firstWith(picking)}
          onClose={() => setPicking(undefined)}
        />
      )}
    </>
  );
}

interface StepProps {
  number: number;
  title: string;
  hint: string;
  chosen?: Folder;
  onChange?: () => void;
  children: ComponentChildren;
}

function GuideStep({ number, title, hint, chosen, onChange, children }: StepProps) {
  return (
    <li class="guide-step">
      <StepNumber number={number} done={Boolean(chosen)} />
      <div>
        <h3>{title}</h3>
        <p class="small soft">{chosen?.path ?? hint}</p>
        {chosen ? (
          <Button small label={`Choose another instead of ${chosen.name}`} onClick={onChange}>
            Choose another
          </Button>
        ) : (
          children
        )}
      </div>
    </li>
  );
}
