import { useEffect } from 'preact/hooks';
import { readJam } from '../../jam/routes';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';

// A jam grows with every second played, which no topic announces.
const READ_EVERY_MS = 2000;

export function useJam(jamId: string) {
  const live = useLive('jam', () => readJam(jamId));
  // Makes it the jam that "what did I walk past?" is about. Reading it reports any failure.
  useEffect(() => void call('list_near_misses', { jam_id: jamId }).catch(() => undefined), []);

  const growing = live.data.value?.state === 'recording';
  useEffect(() => {
    if (!growing) return;
    const timer = setInterval(() => document.hidden || live.reload(), READ_EVERY_MS);
    return () => clearInterval(timer);
  }, [growing]);
  return live;
}
