// Instants, on the household's clock: a phone in another zone shows the times of home.
import { signal } from '@preact/signals';

const DAY_MS = 86_400_000;
const NEAR_DAYS: Partial<Record<number, string>> = { [-1]: 'yesterday', 0: 'today', 1: 'tomorrow' };

/** Until it is known, this device's zone stands in. */
export const householdZone = signal<string | undefined>(undefined);

// Making a format takes far longer than using one, and a list uses it for every row.
const formats = new Map<string, Intl.DateTimeFormat>();

function format(date: Date, style: Intl.DateTimeFormatOptions, locale?: string): string {
  const options = { ...style, timeZone: householdZone.value };
  const key = JSON.stringify([locale, options]);
  const made = formats.get(key) ?? formatFor(locale, options);
  formats.set(key, made);
  return made.format(date);
}

function formatFor(locale: string | undefined, options: Intl.DateTimeFormatOptions) {
  try {
    return new Intl.DateTimeFormat(locale, options);
  } catch {
    // The zone is newer than this browser.
    return new Intl.DateTimeFormat(locale, { ...options, timeZone: undefined });
  }
}

/** "2026-10-19 07:48", which is how Swedish writes it, and which sorts as text. */
export const wallTime = (date: Date) =>
  format(date, { dateStyle: 'short', timeStyle: 'short' }, 'sv-SE');

export function clock(time: string | Date, second?: '2-digit'): string {
  const date = new Date(time);
  return isNaN(date.getTime()) ? '' : format(date, { hour: 'numeric', minute: '2-digit', second });
}

/** "today", "yesterday", or a date, with its year only when that isn't this one. */
export function day(time: string): string {
  const date = new Date(time);
  if (isNaN(date.getTime())) return 'at an unknown time';
  const then = wallTime(date).slice(0, 10);
  const now = wallTime(new Date()).slice(0, 10);
  const year = then.slice(0, 4) === now.slice(0, 4) ? undefined : 'numeric';
  return (
    NEAR_DAYS[(Date.parse(then) - Date.parse(now)) / DAY_MS] ??
    format(date, { day: 'numeric', month: 'long', year })
  );
}

export function moment(time: string): string {
  return clock(time) ? `${day(time)} at ${clock(time)}` : day(time);
}
