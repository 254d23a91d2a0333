// Times and dates as the household writes them, on its clock. A phone that is in another zone, or
// set to another language, shows the same as the kitchen.
import { signal } from '@preact/signals';

const DAY_MS = 86_400_000;
const NEAR_DAYS: Partial<Record<number, string>> = { [-1]: 'yesterday', 0: 'today', 1: 'tomorrow' };

/** Until they are known, this device's stand in. */
const locale = signal<string | undefined>(undefined);
const zone = signal<string | undefined>(undefined);

export function keepTimeAs(household: { locale: string; time_zone: string } | undefined): void {
  if (!household) return;
  locale.value = household.locale;
  zone.value = household.time_zone;
}

// Making a format takes far longer than using one, and a list uses it for every row.
const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(style: Intl.DateTimeFormatOptions, tag = locale.value): Intl.DateTimeFormat {
  const options = { timeZone: zone.value, ...style };
  const key = JSON.stringify([tag, options]);
  const made = formats.get(key) ?? newFormat(tag, options);
  formats.set(key, made);
  return made;
}

function newFormat(tag: string | undefined, options: Intl.DateTimeFormatOptions) {
  try {
    return new Intl.DateTimeFormat(tag, options);
  } catch {
    // The zone is newer than this browser.
    return new Intl.DateTimeFormat(tag, { ...options, timeZone: undefined });
  }
}

/** As in Kept's own sentences, the hour has no leading zero, and every space is a plain one. */
export function written(date: Date, style: Intl.DateTimeFormatOptions, tag?: string): string {
  return formatFor(style, tag)
    .formatToParts(date)
    .map(({ type, value }) => (type === 'hour' ? value.replace(/^0(?=\d)/, '') : value))
    .join('')
    .replaceAll(/\s/g, ' ');
}

export const TIME = { hour: 'numeric', minute: '2-digit' } as const;
export const SHORT_DAY = { weekday: 'short', day: 'numeric', month: 'short' } as const;

/** "2026-10-19 07:48", which is how Swedish writes it, and which sorts as text. */
export const wallTime = (date: Date) =>
  formatFor({ dateStyle: 'short', timeStyle: 'short' }, 'sv-SE').format(date);

/** An instant's date and HH:MM at home. */
export function onTheClock(instant: string): { date: string; time: string } {
  const local = wallTime(new Date(instant));
  return { date: local.slice(0, 10), time: local.slice(11, 16) };
}

export function clock(time: string | Date, second?: '2-digit'): string {
  const date = new Date(time);
  return isNaN(date.getTime()) ? '' : written(date, { ...TIME, second });
}

/** "17:30", or when it is not on `date`, "Tue 20 Oct 17:30". */
export function clockNear(time: string, date: string): string {
  const then = new Date(time);
  return wallTime(then).startsWith(date)
    ? clock(time)
    : `${written(then, SHORT_DAY)} ${clock(time)}`;
}

/** "today", "yesterday", or a date, with its year only when that isn't this one. */
export function day(time: string): string {
  const date = new Date(time);
  return isNaN(date.getTime()) ? 'at an unknown time' : dayOn(wallTime(date).slice(0, 10));
}

/** The same, for a date (YYYY-MM-DD) that is already the household's. */
export function dayOn(then: string): string {
  const now = wallTime(new Date()).slice(0, 10);
  const year = then.slice(0, 4) === now.slice(0, 4) ? undefined : 'numeric';
  return (
    NEAR_DAYS[(Date.parse(then) - Date.parse(now)) / DAY_MS] ??
    written(new Date(then), { day: 'numeric', month: 'long', year, timeZone: 'UTC' })
  );
}

export function moment(time: string): string {
  return clock(time) ? `${day(time)} at ${clock(time)}` : day(time);
}
