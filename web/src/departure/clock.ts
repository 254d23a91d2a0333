// The household's times of day and dates. None passes through this device's time zone.
import { TIME, written } from '../text/times';

const DAY = 24 * 60;
const LONG_DAY = { weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' } as const;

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

/** "07:05" becomes "7:05" or "7:05 AM", as the household writes it. */
export function spoken(time: string): string {
  const date = new Date(`2000-01-01T${time}Z`);
  return isNaN(date.getTime()) ? time : written(date, { ...TIME, timeZone: 'UTC' });
}

/** "7:05" and " AM", for where there is room for the figures only. */
export function spokenApart(time: string): { figures: string; ending: string } {
  const whole = spoken(time);
  const figures = whole.replace(/\s\D+$/, '');
  return { figures, ending: whole.slice(figures.length) };
}

/** "7:40–7:46 AM". An ending that both times have is written once. */
export function spokenSpan(from: string, to: string): string {
  const { figures, ending } = spokenApart(from);
  return `${ending === spokenApart(to).ending ? figures : spoken(from)}–${spoken(to)}`;
}

/** "2026-10-19" becomes "Monday 19 October" or "Monday, October 19". */
export const dateName = (date: string) => written(new Date(`${date}T00:00Z`), LONG_DAY);

export const dateAndYear = (date: string) =>
  written(new Date(`${date}T00:00Z`), { ...LONG_DAY, year: 'numeric' });

/** The date that it is for the household, as YYYY-MM-DD, which is how Swedish writes it. */
export const dateNow = ({ now_at, time_zone }: { now_at: string; time_zone: string }) =>
  written(new Date(now_at), { dateStyle: 'short', timeZone: time_zone }, 'sv-SE');

export const dayAfter = (date: string) =>
  new Date(Date.parse(date) + DAY * 60_000).toISOString().slice(0, 10);
