import { signal } from '@preact/signals';
import type { CalendarEvent } from '../../kept/recovery-types';
import type { DaysChange, Entry } from '../../kept/week-types';

type Sheet =
  | { is: 'run'; runId: string }
  | { is: 'cover'; runIds: string[] }
  | { is: 'event'; event: CalendarEvent | Entry }
  | { is: 'move'; event: CalendarEvent }
  | { is: 'reading'; entry: Entry }
  | { is: 'days'; initial: Partial<DaysChange>; cause?: Entry }
  | { is: 'add' | 'remind'; date: string }
  | { is: 'find' | 'tell' | 'date' };

/** The one dialog that is open over the week. */
export const sheet = signal<Sheet | undefined>(undefined);

export const open = (wanted: Sheet) => () => {
  sheet.value = wanted;
};

export function close(): void {
  sheet.value = undefined;
}
