const DAY_MS = 86_400_000;
const NEAR_DAYS: Partial<Record<number, string>> = { [-1]: 'yesterday', 0: 'today', 1: 'tomorrow' };

const midnight = (date: Date) => new Date(date).setHours(0, 0, 0, 0);

export function clock(time: string | Date): string {
  const date = new Date(time);
  return isNaN(date.getTime())
    ? ''
    : date.toLocaleTimeString(undefined, { hour: 'numeric', minute: '2-digit' });
}

/** "today", "yesterday", or a date, with its year only when that isn't this one. */
export function day(time: string): string {
  const date = new Date(time);
  const now = new Date();
  if (isNaN(date.getTime())) return 'at an unknown time';
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return (
    NEAR_DAYS[Math.round((midnight(date) - midnight(now)) / DAY_MS)] ??
    date.toLocaleDateString(undefined, { day: 'numeric', month: 'long', year })
  );
}

export function moment(time: string): string {
  return clock(time) ? `${day(time)} at ${clock(time)}` : day(time);
}
