// A bedtime to start from. Kept's own ready-made routines are all mornings.
import type { Routine, RoutineTask } from '../../kept/departure-types';
import { withoutResource, withPerson } from './edits';
import { type Form, formOf } from './form';
import { weekdays } from './weekdays';

const CHILD = 'Child';

const task = (id: string, label: string, minutes: number, more: Partial<RoutineTask>) => ({
  id,
  label,
  minutes,
  uses: [CHILD],
  after: [],
  optional: false,
  priority: 0,
  others: [],
  skippable: false,
  alternatives: [],
  ...more,
});

export const BEDTIME: Routine = {
  name: 'Bedtime',
  days: weekdays,
  start: '19:00',
  deadline: '20:15',
  stays_in: true,
  people: [CHILD],
  things: ['bathroom'],
  blocks: [],
  tasks: [
    task('bath', 'Bath', 12, {
      uses: [CHILD, 'bathroom'],
      alternatives: [{ label: 'Quick wash', minutes: 4 }],
    }),
    task('change', 'Change for bed', 4, { after: ['bath'] }),
    task('teeth', 'Brush teeth', 3, { uses: [CHILD, 'bathroom'] }),
    task('story', 'Story', 15, { after: ['change', 'teeth'], min_minutes: 5 }),
  ],
};

/** With a part for each of these children, if there are any. */
export function bedtimeFor(children: string[]): Form {
  const form = children.reduce((some, name) => withPerson(some, name, CHILD), formOf(BEDTIME));
  return children.length > 0 ? withoutResource(form, CHILD) : form;
}
