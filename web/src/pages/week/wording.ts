// The week's names for things, in family words.
import type { Option } from '../../components/Fields';
import type { IconName } from '../../components/Icon';
import type { DayState, Person, Sense, Week } from '../../kept/week-types';

export const senses: Record<Sense, string> = {
  pickup: 'A pickup',
  drop_off: 'A drop-off',
  activity: 'Something a child is taken to',
  needs_care: 'The children need someone',
  care: 'Someone has the children',
  busy: 'Takes their time',
  nothing: "Takes nobody's time",
  away: 'Away from home',
  flight: 'A flight',
  sick: 'A sick day',
  off_work: 'A day off work',
  at_home: 'Working from home',
  no_school: 'No school',
  late_start: 'School starts late',
  early_end: 'School ends early',
  cancelled: 'Cancelled',
  declined: 'Declined',
};

export const states: Record<DayState, { label: string; short: string; icon: IconName }> = {
  away: { label: 'Away', short: 'Away', icon: 'plane' },
  sick: { label: 'Sick', short: 'Sick', icon: 'exclaim' },
  no_school: { label: 'No school', short: 'Off', icon: 'home' },
  late_start: { label: 'Late start', short: 'Late', icon: 'sunrise' },
  early_end: { label: 'Early end', short: 'Early', icon: 'clock' },
  usual: { label: 'Back to usual', short: '', icon: 'check' },
};

export const senseOptions: Option<string>[] = Object.entries(senses).map(([value, label]) => ({
  value,
  label,
}));

export const stateOptions: Option<string>[] = Object.entries(states).map(([value, { label }]) => ({
  value,
  label,
}));

export const namesOf = ({ people }: Week, ...roles: Person['role'][]) =>
  people.filter(({ role }) => roles.includes(role)).map(({ name }) => name);
