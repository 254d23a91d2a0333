import { readPhrase, readPlaces } from '../../../kept/backups-api';
import { can } from '../../../kept/household';
import { useLive } from '../../../kept/live';

async function read() {
  if (!can('admin')) return { hasPhrase: false, awaitsPhrase: false, places: [] };
  const [phrase, { places }] = await Promise.all([readPhrase(), readPlaces()]);
  return { hasPhrase: phrase.confirmed, awaitsPhrase: phrase.is_awaited, places };
}

export const useOffSite = () => useLive('household', read);
