// What can be backed up, and where to.
import type { OffSitePlace } from '../../kept/backups-api';
import { folders } from '../../kept/household';
import type { Backup, FolderRole } from '../../kept/types';
import { type Destination, type Source, sourceOf } from './tasks';

export const foldersFor = (wanted: FolderRole): Source[] =>
  folders.value.flatMap(({ name, path, role }) =>
    role === wanted && path ? [{ name, path }] : [],
  );

export const isTroubled = ({ alarm, damage }: Backup) => Boolean(alarm ?? damage);

/** Those in trouble come first, and the rest by name, so that a backup doesn't move its folder. */
export function sourcesAmong(backups: Backup[]): Source[] {
  const all = [...backups.map(sourceOf), ...foldersFor('files')];
  const rank = ({ path }: Source) =>
    backups.some((backup) => backup.source_dir === path && isTroubled(backup)) ? 0 : 1;
  return [...new Map(all.map((source) => [source.path, source])).values()].sort(
    (one, other) => rank(one) - rank(other) || one.name.localeCompare(other.name),
  );
}

export const offSiteDestination = ({ name, dest_dir }: OffSitePlace): Destination => ({
  name,
  args: { dest_dir },
});

export const destinationsWith = (places: OffSitePlace[]): Destination[] => [
  ...foldersFor('backup').map(({ name, path }) => ({ name, args: { disk: path } })),
  ...places.map(offSiteDestination),
];
