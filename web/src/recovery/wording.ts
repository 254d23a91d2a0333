// The recovery tools' names for things, in family words.
import type { Option } from '../components/Fields';
import type { DisruptionKind, Flexibility, Priority, RecoveryOption } from '../kept/recovery-types';
import { clockNear } from '../text/times';

export const priorityOptions: Option<Priority>[] = [
  { value: 'lower_cost', label: 'Lower cost' },
  { value: 'larger_buffer', label: 'More time' },
];

export const flexibilityNames: Record<Flexibility, string> = {
  protected: 'Protected',
  fixed: 'Fixed',
  movable: 'Can move',
};

export const hasMinutes = (kind: DisruptionKind | undefined) =>
  kind !== 'flight_cancelled' && kind !== 'cannot_make';

export const arrivalText = ({ arrival_at: at }: RecoveryOption, date: string) =>
  at ? clockNear(at, date) : 'not at all';

export const asOptions = (names: string[]): Option<string>[] =>
  names.map((name) => ({ value: name, label: name }));
