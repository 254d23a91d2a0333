import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Rows } from '../../components/Rows';
import { useTaps } from '../../components/use-taps';
import type { OffSitePlace } from '../../kept/backups-api';
import type { Backup } from '../../kept/types';
import { count } from '../../text/quantities';
import { visible } from '../../text/words';
import { BackUpDialog } from './BackUpDialog';
import { BackupRow } from './BackupRow';
import { destinationsWith } from './choices';
import { destinationOf, findDuplicates, type Source } from './tasks';
import { ThinDialog } from './ThinDialog';

interface Props {
  source: Source;
  backups: Backup[];
  places: OffSitePlace[];
}

/** One folder, with its copy on each disk or off-site place. */
export function FolderBackups({ source, backups, places }: Props) {
  const [open, setOpen] = useState<'back-up' | 'thin'>();
  const { tap, failure } = useTaps();
  const close = () => setOpen(undefined);
  const keepDays = backups[0]?.keep_days;
  const unused = destinationsWith(places).filter(
    ({ name }) => !backups.some(({ disk }) => disk === name),
  );
  const sorted = backups.toSorted((one, other) => one.backup_id - other.backup_id);
  const destinations = [...sorted.map(destinationOf), ...unused];
  const isNew = backups.length === 0;
  return (
    <Section title={visible(source.name)}>
      <Rows empty="Not backed up yet.">
        {sorted.map((backup) => (
          <BackupRow key={backup.backup_id} backup={backup} />
        ))}
      </Rows>
      <div class="cluster folder-upkeep">
        {destinations.length > 0 ? (
          <Button small look={isNew ? 'primary' : 'quiet'} onClick={() => setOpen('back-up')}>
            {isNew ? 'Back up…' : unused.length > 0 ? 'Schedule or add a copy…' : 'Schedule…'}
          </Button>
        ) : (
          <a class="button button-primary button-small" href="#/folders">
            Add a backup disk
          </a>
        )}
        {!isNew && (
          <Button small look="quiet" onClick={() => setOpen('thin')}>
            Thin old versions…
          </Button>
        )}
        <Button look="quiet" {...tap('duplicates', () => findDuplicates(source))}>
          Find duplicates
        </Button>
      </div>
      {keepDays !== undefined && (
        <p class="small soft">
          Versions over {count(keepDays, 'day')} old are thinned. To keep them all, revoke that rule
          under <a href="#/access">Access</a>.
        </p>
      )}
      <Failure text={failure} />
      {open === 'back-up' && (
        <BackUpDialog
          sources={[source]}
          destinations={destinations}
          often={isNew ? 'now' : 'night'}
          onClose={close}
        />
      )}
      {open === 'thin' && <ThinDialog source={source} keepDays={keepDays} onClose={close} />}
    </Section>
  );
}
