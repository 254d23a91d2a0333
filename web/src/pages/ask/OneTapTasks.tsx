import { Button } from '../../components/Button';
import { Name } from '../../components/Name';
import { Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { folders } from '../../kept/household';
import type { Task } from '../../kept/types';
import { checkBackup, checkDisk, type OneTap, tasksFor } from './tasks';

interface Props {
  /** The task that is on its way to Kept, if any. */
  sending?: string;
  run: (task: Task) => void;
  /** Starts a sentence for the person to finish. */
  begin: (words: string) => void;
}

export function OneTapTasks({ sending, run, begin }: Props) {
  const disks = folders.value.filter(({ role }) => role === 'backup');
  const sources = folders.value.filter(({ role }) => role === 'files');
  const button = (tap: OneTap) => (
    <Button
      key={tap.task}
      small
      icon={tap.icon}
      label={tap.task}
      busy={sending === tap.task}
      onClick={() => run(tap)}
    >
      {tap.label}
    </Button>
  );

  return (
    <Section title="One tap">
      <ul class="rows card">
        {sources.map((folder) => (
          <li key={folder.folder_id} class="one-tap">
            <h3 class="cluster">
              <Name text={folder.name} />
              {!folder.available && <Tag tone="caution">Can't be found</Tag>}
            </h3>
            {folder.available && <div class="cluster">{tasksFor(folder, disks).map(button)}</div>}
          </li>
        ))}
        <li class="one-tap">
          <h3>{disks.length > 0 ? 'Backups and disks' : 'This computer'}</h3>
          <div class="cluster">
            {disks.length > 0 && button(checkBackup)}
            {button(checkDisk)}
            {disks.length > 0 && (
              <Button small icon="undo" onClick={() => begin('Restore ')}>
                Get a file back…
              </Button>
            )}
          </div>
        </li>
      </ul>
    </Section>
  );
}
