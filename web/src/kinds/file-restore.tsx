import { Lines } from '../components/Lines';
import type { Facts } from './facts';
import type { Kind } from './kind';

function otherVersions(facts: Facts): string | undefined {
  const times = facts.list('other_versions').map((version) => version.time('modified'));
  return times.join('; ');
}

export const fileRestore: Kind = {
  icon: 'undo',
  preview: (facts) => (
    <Lines
      lines={[
        ['File', facts.text('path')],
        ['Size', facts.size('bytes')],
        ['Last changed', facts.time('modified')],
        ['Backed up', facts.time('backed_up')],
        ['Other versions', otherVersions(facts)],
        ['Goes back to', facts.place('restore_to')],
      ]}
    />
  ),
  evidence: (facts) => (
    <Lines
      lines={[
        ['Same as the backup', facts.yesOrNo('match')],
        ['Size', facts.size('bytes')],
        ['Put back at', facts.place('restored_to')],
      ]}
    />
  ),
  technical: (facts) => [
    ['Restored file', facts.text('restored_to')],
    ['SHA-256 of the backup', facts.text('backup_sha256')],
    ['SHA-256 of the restored file', facts.text('restored_sha256')],
  ],
};
