import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { connectionState } from '../kept/connection';
import { useLive } from '../kept/live';
import { hasMorning } from '../kept/results';
import { call } from '../kept/tools';
import { lacksLastDeparture, mayEndEarly } from './departures';

const MINUTE_MS = 60_000;
const LOOK_EVERY_MS = 1000;
const OVERDUE_MS = 10_000;

/** Counts from Kept's clock, so a device that is set wrong still turns the minute with it. */
async function read(routine?: string) {
  const named = routine ? await call('read_departure', { routine }) : undefined;
  const reading = hasMorning(named) ? named : await call('read_departure', {});
  if (hasMorning(reading) && mayEndEarly(reading))
    reading.endsEarly = lacksLastDeparture(reading, (await call('get_routines', {})).routines);
  const intoMinute = hasMorning(reading) ? Date.parse(reading.now_at) % MINUTE_MS : 0;
  return { reading, dueAt: Date.now() + MINUTE_MS - intoMinute };
}

/**
 * The routine of that name when it is next on, or else whichever is next. It is read again when it
 * changes and as each minute turns.
 */
export function useDeparture(routine?: string) {
  const live = useLive('departure', () => read(routine));
  const asked = useRef(routine);
  useEffect(() => {
    if (asked.current !== routine) live.reload();
    asked.current = routine;
  }, [routine]);
  const overdue = useSignal(false);
  const dueAt = live.data.value?.dueAt;

  useEffect(() => {
    overdue.value = false;
    if (dueAt === undefined) return;
    let askedAt = 0;
    const timer = setInterval(() => {
      const now = Date.now();
      overdue.value = now > dueAt + OVERDUE_MS;
      if (now < dueAt || now < askedAt + OVERDUE_MS) return;
      askedAt = now;
      if (connectionState.value === 'connected') live.reload();
    }, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [dueAt]);

  const stale = overdue.value || connectionState.value !== 'connected' || !!live.refusal.value;
  return { live, reading: live.data.value?.reading, stale };
}
