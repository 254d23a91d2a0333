import { spokenSpan } from '../../departure/clock';
import type { Entry } from '../../kept/week-types';
import { clock, wallTime } from '../../text/times';

/** On the household's clock, wherever this device is. */
export function onTheClock(instant: string): { date: string; time: string } {
  const local = wallTime(new Date(instant));
  return { date: local.slice(0, 10), time: local.slice(11, 16) };
}

/** The part of an event that falls on `date`. */
export function hoursOf({ all_day, start, end }: Entry, date: string): string {
  const [from, to] = [onTheClock(start), onTheClock(end)];
  if (all_day || (from.date < date && to.date > date)) return 'All day';
  if (from.date < date) return `Until ${clock(end)}`;
  if (to.date > date) return `From ${clock(start)}`;
  return start === end ? clock(start) : spokenSpan(from.time, to.time);
}

export const daysFrom = (date: string, days: number) =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
