const BYTE_UNITS = ['kB', 'MB', 'GB', 'TB', 'PB'];

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString()} ${amount === 1 ? one : many}`;
}

/** Decimal units, as printed on the disk's box. */
export function size(bytes: number): string {
  if (bytes < 1000) return count(bytes, 'byte');
  let amount = bytes / 1000;
  let unit = 0;
  for (; amount >= 999.5 && unit < BYTE_UNITS.length - 1; unit++) amount /= 1000;
  const figure = amount.toLocaleString(undefined, { maximumFractionDigits: amount < 100 ? 1 : 0 });
  return `${figure} ${BYTE_UNITS[unit] ?? ''}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 1000) return 'under a second';
  if (seconds < 90) return count(seconds, 'second');
  if (seconds < 90 * 60) return count(Math.round(seconds / 60), 'minute');
  if (seconds < 48 * 3600) return count(Math.round(seconds / 3600), 'hour');
  return count(Math.round(seconds / 86_400), 'day');
}

const SIGNS: Partial<Record<string, string>> = { USD: '$', GBP: '£', EUR: '€' };

/** "$18", "£4.50" or "18 CHF", as Kept writes amounts in its own sentences. */
export function money(amount: number, currency: string): string {
  if (amount === 0) return 'Free';
  const figure = amount.toFixed(Number.isInteger(amount) ? 0 : 2);
  const sign = SIGNS[currency];
  return sign ? sign + figure : `${figure} ${currency}`;
}

/** "40 minutes", or from two hours on, "3 h 30 min". */
export function length(minutes: number): string {
  if (minutes < 120) return count(minutes, 'minute');
  const hours = Math.floor(minutes / 60);
  return minutes % 60 === 0
    ? count(hours, 'hour')
    : `${String(hours)} h ${String(minutes % 60)} min`;
}

export const age = (minutes: number) => (minutes < 1 ? 'just now' : `${length(minutes)} ago`);
