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
