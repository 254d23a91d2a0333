import type { BackupEntry } from '../../../kept/types';
import { count } from '../../../text/quantities';
import { lastName } from '../../../text/words';

/** An id is a path in percent-encoded bytes, which need not be valid text. */
export function nameInId(id: string): string {
  return lastName(new URLSearchParams(`path=${id}`).get('path') ?? '');
}

/** The ids of the folders from the top down to this one. */
export const idsDownTo = (folderId: string) => [
  '',
  ...[...folderId.matchAll(/%2F/gi)].map((end) => folderId.slice(0, end.index + end[0].length)),
];

export function nameOfPicks(picks: BackupEntry[]): string {
  if (picks.length === 1 && picks[0]) return lastName(picks[0].path);
  const folders = picks.filter(({ type }) => type === 'folder').length;
  const files = picks.length - folders;
  return [files > 0 && count(files, 'file'), folders > 0 && count(folders, 'folder')]
    .filter(Boolean)
    .join(' and ');
}
