import type { BackupRun } from '../../kept/types';
import { count } from '../../text/quantities';

/** A backup that got every file needs no remark. */
export const endings: Record<BackupRun['ending'], string | undefined> = {
  whole: undefined,
  partial: 'Missed some files',
  interrupted: 'Stopped part-way',
  held: 'Changes held back',
};

const CHANGES = ['added', 'changed', 'renamed', 'gone'] as const;

export function changesIn(run: BackupRun): string {
  const parts = CHANGES.flatMap((how) => (run[how] > 0 ? count(run[how], how, how) : []));
  return parts.join(', ') || 'no changes';
}
