import type { Weekday } from '../../kept/departure-types';
import { capitalised } from '../../text/words';

export const weekdays: Weekday[] = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

export function daysText(days: Weekday[]): string {
  if (days.length === weekdays.length) return 'Every day';
  if (days.join() === weekdays.slice(0, 5).join()) return 'Monday to Friday';
  return days.map(capitalised).join(', ') || 'No days yet';
}
