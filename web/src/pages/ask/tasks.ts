// One-tap tasks carry explicit steps, so a folder "Tom and Priya" is never read as two tasks.
import type { IconName } from '../../components/Icon';
import type { Fields, Folder, StepRequest, Task } from '../../kept/types';

export interface OneTap extends Task {
  label: string;
  icon: IconName;
}

function backupStep(folder: Folder, disk: Folder, options: Fields = {}): StepRequest {
  return { action: 'file_backup', args: { source_dir: folder.path, disk: disk.path, ...options } };
}

export function backUp(folder: Folder, disk: Folder, nameDisk = false): OneTap {
  return {
    label: nameDisk ? `Back up to ${disk.name}` : 'Back up',
    icon: 'disk',
    task: `Back up ${folder.name}${nameDisk ? ` to ${disk.name}` : ''}`,
    steps: [backupStep(folder, disk)],
  };
}

export function backUpNightly(folder: Folder, disk: Folder, nameDisk = false): OneTap {
  const once = backUp(folder, disk, nameDisk);
  return {
    ...once,
    label: nameDisk ? `Every night to ${disk.name}` : 'Every night',
    icon: 'repeat',
    task: `${once.task} every night`,
    every: 'night',
  };
}

export function backUpToNewDisk(sources: Folder[], disk: Folder): Task {
  return {
    task: `Start again on a new ${disk.name}`,
    steps: sources.map((folder) => backupStep(folder, disk, { new_disk: true })),
  };
}

export function tasksFor(folder: Folder, disks: Folder[]): OneTap[] {
  return [
    ...disks.flatMap((disk) =>
      [backUp, backUpNightly].map((task) => task(folder, disk, disks.length > 1)),
    ),
    {
      label: 'Tidy',
      icon: 'tidy',
      task: `Tidy ${folder.name}`,
      steps: [{ action: 'file_organize', args: { source_dir: folder.path } }],
    },
    {
      label: 'Look inside',
      icon: 'look',
      task: `Look inside ${folder.name}`,
      steps: [{ action: 'dir_snapshot', args: { path: folder.path } }],
    },
  ];
}

export const checkBackup: OneTap = {
  label: 'Is my backup still good?',
  icon: 'shield',
  task: 'Is my backup still good?',
};
export const checkDisk: OneTap = { label: 'Check the disk', icon: 'gauge', task: 'Check the disk' };
