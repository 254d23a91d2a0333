import { spokenSpan } from '../../departure/clock';
import type { Entry } from '../../kept/week-types';
import { clock, onTheClock, SHORT_DAY, written } from '../../text/times';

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

/** "Wed", "21" or "Oct 21", by the parts that are asked for. */
export const dateAs = (date: string, style: Intl.DateTimeFormatOptions) =>
  written(new Date(`${date}T00:00Z`), { ...style, timeZone: 'UTC' });

export function dayTitle(date: string, today: string): string {
  if (date === today) return 'Today';
  return date === daysFrom(today, 1) ? 'Tomorrow' : dateAs(date, SHORT_DAY);
}
