import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../../components/Button';
import { Name } from '../../../components/Name';
import type { Backup, BackupDay, BackupEntry } from '../../../kept/types';
import { moment } from '../../../text/times';
import { type Spot, spotAddress } from '../addresses';
import { idsDownTo, nameInId, nameOfPicks } from './entries';
import { EntryList } from './EntryList';
import { RestoreDialog } from './RestoreDialog';

interface Props {
  backup: Backup;
  day: BackupDay;
  spot: Spot;
}

/** One folder of the day, a page at a time. Ticks last from folder to folder. */
export function Contents({ backup, day, spot: { folder = '', after } }: Props) {
  const [ticked, setTicked] = useState<BackupEntry[]>([]);
  const [restoring, setRestoring] = useState<{ what: string; picks?: string[] }>();
  const top = useRef<HTMLDivElement>(null);
  const { run, time } = day.shown;
  const addressOf = (spot: Spot) => spotAddress(backup.backup_id, { run, ...spot });

  // The link that led here has gone, and may have been far down the page.
  const place = `${folder} ${after ?? ''}`;
  const firstPlace = useRef<string | undefined>(place);
  useEffect(() => {
    if (firstPlace.current === place) return;
    firstPlace.current = undefined;
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView({ block: 'nearest' });
  }, [place]);

  const restoreFolder = () =>
    setRestoring(
      folder
        ? { what: nameInId(folder), picks: [folder] }
        : { what: `${backup.folder} as of ${moment(time)}` },
    );
  const restoreTicked = () =>
    setRestoring({ what: nameOfPicks(ticked), picks: ticked.map(({ id }) => id) });

  return (
    <>
      <div class="contents-heading" ref={top} tabIndex={-1}>
        <Breadcrumbs root={backup.folder} folder={folder} addressOf={addressOf} />
        {day.entries.length > 0 && (
          <Button small icon="undo" onClick={restoreFolder}>
            {folder ? 'Restore this folder' : 'Restore the whole day'}
          </Button>
        )}
      </div>
      {day.entries.length > 0 ? (
        <EntryList
          label="Files and folders"
          backup={backup}
          entries={day.entries}
          ticked={ticked}
          addressOf={(id) => addressOf({ folder: id })}
          onTicked={setTicked}
        />
      ) : (
        <p class="rows-empty small soft">
          {after ? 'That was all of them.' : 'This folder was empty or not there that day.'}
        </p>
      )}
      <div class="cluster">
        {after && (
          <a class="button button-plain button-small" href={addressOf({ folder })}>
            Back to the first files
          </a>
        )}
        {day.next_after && (
          <a
            class="button button-plain button-small"
            href={addressOf({ folder, after: day.next_after })}
          >
            Next files
          </a>
        )}
      </div>
      {ticked.length > 0 && (
        <div class="ticked-bar card">
          <span role="status">{ticked.length.toLocaleString()} ticked</span>
          <Button small look="quiet" onClick={() => setTicked([])}>
            Clear
          </Button>
          <Button small look="primary" icon="undo" onClick={restoreTicked}>
            Restore these
          </Button>
        </div>
      )}
      {restoring && (
        <RestoreDialog
          backup={backup}
          run={run}
          {...restoring}
          onClose={() => setRestoring(undefined)}
        />
      )}
    </>
  );
}

interface BreadcrumbsProps {
  root: string;
  folder: string;
  addressOf: (spot: Spot) => string;
}

function Breadcrumbs({ root, folder, addressOf }: BreadcrumbsProps) {
  return (
    <nav aria-label="Folders above">
      <ol class="breadcrumbs">
        {idsDownTo(folder).map((id) => (
          <li key={id}>
            <a href={addressOf({ folder: id })} aria-current={id === folder ? 'page' : undefined}>
              <Name text={id ? nameInId(id) : root} />
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}
