import { Notice } from '../../components/Notice';
import { useRecovery } from './use-recovery';

export function RecoverOffer() {
  const recovery = useRecovery().data.value;
  if (!recovery?.possible) return null;
  const isFound = recovery.found.length > 0;
  return (
    <Notice tone={isFound ? 'good' : 'quiet'} icon="disk">
      <p>
        <strong>{isFound ? 'Kept found a backup of a household.' : 'Used Kept before?'}</strong>{' '}
        Bring back your people, routines, receipts and files before setting anything up.
      </p>
      <div>
        <a class="button button-plain button-small" href="#/recover">
          Restore from a backup
        </a>
      </div>
    </Notice>
  );
}
