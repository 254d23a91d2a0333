// The first ten minutes. Each step saves as it goes, so any of them can be skipped or done later.
import { can, household } from '../../kept/household';
import { today } from '../../kept/today';
import type { SetupPart, Summary } from '../../kept/today-types';
import { call } from '../../kept/tools';

export interface Step {
  path: string;
  label: string;
  heading: string;
  lead: string;
  /** What tells whether it has been done. */
  part?: SetupPart;
}

export const steps = [
  {
    path: 'zone',
    label: 'Time zone',
    heading: 'Whose clocks do you go by?',
    lead: "Kept keeps to your home's time, wherever your phone is.",
    part: undefined,
  },
  {
    path: 'people',
    label: 'People',
    heading: 'Who lives here?',
    lead: 'First names are enough. Adults approve things; children tick off their jobs.',
    part: 'people',
  },
  {
    path: 'helpers',
    label: 'Helpers',
    heading: 'Who could help with a pickup?',
    lead: 'A grandparent, a neighbour or a sitter, for when none of you is free.',
    part: undefined,
  },
  {
    path: 'morning',
    label: 'Morning',
    heading: 'What is a usual morning?',
    lead: 'Start from a ready-made one. Kept works out the order, and shares out the bathroom.',
    part: 'morning',
  },
  {
    path: 'calendar',
    label: 'Calendar',
    heading: 'Where is the family calendar?',
    lead: 'With it, Kept finds the gaps in your week, and what a delay puts at risk.',
    part: 'calendar',
  },
  {
    path: 'backup',
    label: 'Backup',
    heading: 'What should be backed up?',
    lead: 'Kept can reach only the folders you choose, and a backup never deletes anything.',
    part: 'backup',
  },
  {
    path: 'phone',
    label: 'Phone',
    heading: 'How can Kept reach you?',
    lead: 'For when something needs a yes, and to report a delay while you are out.',
    part: 'phone',
  },
  {
    path: 'join',
    label: 'Screens',
    heading: 'Which phones and tablets should join?',
    lead: 'Each one scans a code of its own. There are no passwords.',
    part: undefined,
  },
] as const satisfies Step[];

export function isDone({ path, part }: Step, hasHelpers: boolean): boolean {
  const setup = today.data.value?.setup;
  // Kept always has a zone, so only saving it, or a morning, shows that it is the right one.
  if (path === 'zone') return Boolean(household.data.value?.has_time_zone || setup?.morning);
  if (path === 'helpers') return hasHelpers;
  return Boolean(part && setup?.[part]);
}

export const stepAddress = ({ path }: Step) => `#/setup/${path}`;

export async function finishSetup(): Promise<void> {
  await call('set_preferences', { setup_done: true });
  today.set(await call('get_today', {}));
  location.hash = '#/';
}

export const isUnfinished = ({ setup, demo }: Summary) => !setup.done && !demo && can('admin');
