import { readRecovery } from '../../kept/backups-api';
import { can } from '../../kept/household';
import { useLive } from '../../kept/live';

const read = async () => (can('admin') ? readRecovery() : { possible: false, found: [] });

/** Whether this Kept is new enough to take a household, and the copies of one that it can see. */
export const useRecovery = () => useLive([], read);
