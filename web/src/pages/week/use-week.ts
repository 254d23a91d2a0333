import { useEffect } from 'preact/hooks';
import { connectionState } from '../../kept/connection';
import { type Live, useLive } from '../../kept/live';
import type { Args } from '../../kept/schema';
import { call } from '../../kept/tools';
import type { Week } from '../../kept/week-types';

// Runs pass and the date changes, which no topic announces.
const READ_EVERY_MS = 60_000;

export function useEachMinute(live: { reload: () => void }): void {
  useEffect(() => {
    const timer = setInterval(() => {
      if (connectionState.value === 'connected') live.reload();
    }, READ_EVERY_MS);
    return () => clearInterval(timer);
  }, [live]);
}

/** The component needs a `key` if the days can change. */
export function useWeek(days: Pick<Args<'get_week'>, 'date' | 'days'> = {}): Live<Week> {
  const live = useLive('week', () => call('get_week', { ...days, events: true }));
  useEachMinute(live);
  return live;
}
