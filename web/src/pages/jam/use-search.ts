import { useEffect } from 'preact/hooks';
import type { Search } from '../../jam/types';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';

const ASK_AGAIN_MS = 2000;

/** Needs a `key` if the search can change. It leaves "that jam" meaning what it meant before. */
export function useSearch(search: Search) {
  const live = useLive('jam', () => call('search_jams', { ...search, select: false }));
  const answer = live.data.value;
  useEffect(() => {
    if (!answer?.pending) return;
    const timer = setTimeout(live.reload, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [answer]);
  return live;
}
