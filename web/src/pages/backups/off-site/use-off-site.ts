import { readPhrase, readPlaces } from '../../../kept/backups-api';
import { can } from '../../../kept/household';
import { useLive } from '../../../kept/live';

async function read() {
  if (!can('admin')) return { hasPhrase: false, places: [] };
  const [{ confirmed }, { places }] = await Promise.all([readPhrase(), readPlaces()]);
  return { hasPhrase: confirmed, places };
}

export const useOffSite = () => useLive('household', read);
