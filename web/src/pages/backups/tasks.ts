// What each button of the Backups page asks for, as exact steps.
import { Refused } from '../../kept/failures';
import { waitingPlans } from '../../kept/household';
import { call } from '../../kept/tools';
import type { Backup, Fields, StepRequest, Task } from '../../kept/types';
import { showResult } from './addresses';

export interface Source {
  name: string;
  path: string;
}

export interface Destination {
  name: string;
  /** How a backup step names it. */
  args: { disk: string } | { dest_dir: string };
}

async function start(task: string, action: StepRequest['action'], args: Fields, when?: When) {
  const result = await call('run_task', { task, steps: [{ action, args }], ...when });
  if (!result.receipt_id && !result.plan_id) throw new Refused(result.speech);
  showResult(result);
}

export type When = Pick<Task, 'every' | 'on' | 'at'>;

export const sourceOf = ({ folder, source_dir }: Backup): Source => ({
  name: folder,
  path: source_dir,
});

export const destinationOf = ({ disk, dest_dir }: Backup): Destination => ({
  name: disk,
  args: { dest_dir },
});

export const nameOf = ({ folder, disk }: Backup) => `${folder} on ${disk}`;

export function backUp(source: Source, destination: Destination, when: When = {}) {
  const often = when.every ? ` every ${when.every}` : '';
  const task = `Back up ${source.name} to ${destination.name}${often}`;
  return start(task, 'file_backup', { source_dir: source.path, ...destination.args }, when);
}

/** Kept has usually asked this already, and a second request would leave its own waiting. */
export async function acceptChanges({ folder, source_dir, dest_dir }: Backup) {
  const asked = waitingPlans.data.value?.find(({ actions }) =>
    actions.some(
      ({ status, preview }) =>
        status === 'proposed' &&
        'changed' in preview &&
        preview.source_dir === source_dir &&
        preview.dest_dir === dest_dir,
    ),
  );
  if (asked) return showResult({ plan_id: asked.plan_id });
  const args = { source_dir, dest_dir, accept_changes: true };
  await start(`Back up ${folder} as it is now`, 'file_backup', args);
}

export const check = (backup: Backup, all?: true) =>
  start(`Check the backup of ${nameOf(backup)}`, 'check_backup', {
    backup_id: backup.backup_id,
    all,
  });

export const restore = (
  { backup_id }: Backup,
  what: string,
  terms: { run?: number; picks?: string[]; replace?: boolean },
) => start(`Restore ${what}`, 'file_restore', { backup_id, ...terms });

export const restoreEverything = () =>
  start('Restore everything', 'file_restore', { everything: true });

export const thin = ({ name, path }: Source, keep_days?: number) =>
  start(`Thin the old versions of ${name}`, 'thin_backup', { source_dir: path, keep_days });

export const findDuplicates = ({ name, path }: Source) =>
  start(`Find duplicates in ${name}`, 'find_duplicates', { path });

export const findAllDuplicates = () => start('Find duplicates', 'find_duplicates', {});

export const giveUp = (backup: Backup) =>
  start(`Give up on the backup of ${nameOf(backup)}`, 'forget_backup', {
    backup_id: backup.backup_id,
  });

export const giveUpOnDamaged = (backup: Backup) =>
  start(`Give up on the damaged files of ${nameOf(backup)}`, 'forget_backup', {
    backup_id: backup.backup_id,
    only_damaged: true,
  });
