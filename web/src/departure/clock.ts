// The household's times of day and dates. None passes through this device's time zone.

const DAY = 24 * 60;

export const minuteOfDay = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));

/** The short way round the clock, as a morning may cross midnight. */
export function minutesBetween(from: string, to: string): number {
  return ((minuteOfDay(to) - minuteOfDay(from) + DAY * 1.5) % DAY) - DAY / 2;
}

export function later(time: string, minutes: number): string {
  const minute = (minuteOfDay(time) + minutes + DAY) % DAY;
  const parts = [Math.floor(minute / 60), minute % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

/** "07:05" becomes "7:05", as in Kept's own sentences. */
export const spoken = (time: string) => time.replace(/^0/, '');

/** "2026-10-19" becomes "Monday 19 October". */
export function dateName(date: string): string {
  const style = { weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' } as const;
  return new Date(`${date}T00:00Z`).toLocaleDateString(undefined, style);
}

export const dayAfter = (date: string) =>
  new Date(Date.parse(date) + DAY * 60_000).toISOString().slice(0, 10);
