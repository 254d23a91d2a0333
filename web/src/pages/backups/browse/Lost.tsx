import { useState } from 'preact/hooks';
import { Button } from '../../../components/Button';
import { Disclosure } from '../../../components/Disclosure';
import type { Backup, BackupDay, BackupEntry } from '../../../kept/types';
import { count } from '../../../text/quantities';
import { spotAddress } from '../addresses';
import { nameOfPicks } from './entries';
import { EntryList } from './EntryList';
import { RestoreDialog } from './RestoreDialog';

/** What this backup found changed or gone, to be restored from the one before it. */
export function Lost({ backup, day }: { backup: Backup; day: BackupDay }) {
  const [ticked, setTicked] = useState<BackupEntry[]>([]);
  const [restoring, setRestoring] = useState(false);
  const { lost, run_before: run, shown } = day;
  if (lost.length === 0 || run === undefined) return null;

  const total = Math.max(shown.changed + shown.gone, lost.length);
  const picks = ticked.length > 0 ? ticked : lost;
  return (
    <Disclosure summary={`${count(total, 'file')} went or changed`}>
      <p class="small soft">
        Shown as they were in <a href={spotAddress(backup.backup_id, { run })}>the backup before</a>
        {total > lost.length && `. These are the first ${String(lost.length)}; that has them all`}.
      </p>
      <EntryList
        label="Went or changed"
        backup={backup}
        entries={lost}
        ticked={ticked}
        onTicked={setTicked}
      />
      <div>
        <Button small icon="undo" onClick={() => setRestoring(true)}>
          Bring back {count(picks.length, 'file')}
        </Button>
      </div>
      {restoring && (
        <RestoreDialog
          backup={backup}
          run={run}
          what={nameOfPicks(picks)}
          picks={picks.map(({ id }) => id)}
          onClose={() => setRestoring(false)}
        />
      )}
    </Disclosure>
  );
}
