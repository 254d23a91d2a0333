import { Lines } from '../components/Lines';
import type { Kind } from './kind';

export const fileRestore: Kind = {
  icon: 'undo',
  preview: (facts) => (
    <Lines
      lines={[
        ['File', facts.text('path')],
        ['Size', facts.size('bytes')],
        ['Last changed', facts.time('modified')],
        ['Backed up', facts.time('backed_up')],
        ['Other versions', facts.countIfAny('other_versions')],
        ['Goes back to', facts.text('restore_to')],
      ]}
    />
  ),
  evidence: (facts) => (
    <Lines
      lines={[
        ['Same as the backup', facts.yesOrNo('match')],
        ['Size', facts.size('bytes')],
        ['Put back at', facts.text('restored_to')],
      ]}
    />
  ),
  technical: (facts) => [
    ['SHA-256 of the backup', facts.text('backup_sha256')],
    ['SHA-256 of the restored file', facts.text('restored_sha256')],
  ],
};
