import { forgetBackup, thinBackup } from './backup-upkeep';
import { departureUpdate, routineChange } from './departure';
import { dirSnapshot } from './dir-snapshot';
import { duplicates } from './duplicates';
import { checkBackup, fileBackup } from './file-backup';
import { fileOrganize, fileUnorganize } from './file-organize';
import { fileRestore } from './file-restore';
import { fileUpload } from './file-upload';
import { generic } from './generic';
import { jamDelete, jamExpire, jamExport, jamListen } from './jam';
import { keyReplace } from './key-replace';
import type { Kind } from './kind';
import { booking, calendarChange, message } from './recovery';
import { schedule } from './schedule';
import { sysCheck } from './sys-check';
import { webCheck } from './web-check';
import { weekChange } from './week';

// A skill adds a line here for each kind of action that it wants shown in its own way.
const kinds = new Map<string, Kind>([
  ['file_backup', fileBackup],
  ['check_backup', checkBackup],
  ['thin_backup', thinBackup],
  ['forget_backup', forgetBackup],
  ['find_duplicates', duplicates],
  ['file_upload', fileUpload],
  ['file_organize', fileOrganize],
  ['file_unorganize', fileUnorganize],
  ['file_restore', fileRestore],
  ['dir_snapshot', dirSnapshot],
  ['web_check', webCheck],
  ['sys_check', sysCheck],
  ['schedule', schedule],
  ['departure_update', departureUpdate],
  ['routine_change', routineChange],
  ['calendar_change', calendarChange],
  ['week_change', weekChange],
  ['message', message],
  ['booking', booking],
  ['jam_export', jamExport],
  ['jam_delete', jamDelete],
  ['jam_expire', jamExpire],
  ['jam_listen', jamListen],
  ['key_replace', keyReplace],
]);

export function kindOf(action: string): Required<Kind> {
  return { ...generic, ...kinds.get(action) };
}
