import { Lines } from '../components/Lines';
import { count } from '../text/quantities';
import type { Kind } from './kind';

export const thinBackup: Kind = {
  icon: 'repeat',
  askAt: '#/backups',
  preview: (facts) => {
    const days = facts.number('keep_days');
    return (
      <div class="stack-tight">
        <Lines lines={[['Every version is kept for', days ? count(days, 'day') : undefined]]} />
        <p class="small soft">This is a standing rule. You can revoke it under Access.</p>
      </div>
    );
  },
  evidence: (facts) => (
    <Lines
      lines={[
        ['Old versions removed', facts.countIfAny('removed')],
        ['Room freed', facts.number('bytes_freed') ? facts.size('bytes_freed') : undefined],
      ]}
    />
  ),
};

export const forgetBackup: Kind = {
  icon: 'disk',
  askAt: '#/backups',
  recheckable: false,
  preview: (facts) => (
    <Lines
      lines={[
        ['Backup of', facts.place('source_dir')],
        ['Kept at', facts.place('dest_dir')],
      ]}
    />
  ),
};
