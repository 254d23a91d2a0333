// A routine while it is being edited. Tasks hold people and things by a key that never changes, so
// a rename carries through. Numbers stay as typed until they are saved.
import { minuteOfDay } from '../../departure/clock';
import { HORIZON_MINUTES } from '../../departure/outlook';
import type { Leaving, Routine, RoutineTask, Week } from '../../kept/departure-types';
import { capitalised } from '../../text/words';

export interface Named {
  key: string;
  name: string;
}

export interface TaskForm extends Omit<RoutineTask, 'minutes' | 'min_minutes' | 'alternatives'> {
  minutes: string;
  min_minutes: string;
  alternatives: { label: string; minutes: string }[];
}

export interface LeavingForm extends Leaving {
  /** It is at the routine's deadline, whatever `at` says, so that the two move together. */
  last?: boolean;
}

export interface Form extends Omit<Routine, 'people' | 'things' | 'tasks' | 'departures'> {
  /** The saved routine's name, unless this is a new one. */
  replaces?: string;
  /** The routine that this new one began as a copy of. */
  copyOf?: string;
  /** Of the routines, when this one was opened. */
  version?: number;
  /** A zone to move the household to. */
  timeZone?: string;

  people: Named[];
  things: Named[];
  tasks: TaskForm[];
  departures?: LeavingForm[];
}

export interface FormProps {
  form: Form;
  onChange: (form: Form) => void;
}

export function formOf(routine: Routine): Form {
  const named = (name: string) => ({ key: name, name });
  return {
    ...routine,
    departures: routine.departures?.map((one) => ({ ...one, last: one.at === routine.deadline })),
    people: routine.people.map(named),
    things: routine.things.map(named),
    tasks: routine.tasks.map((task) => ({
      ...task,
      minutes: String(task.minutes),
      min_minutes: String(task.min_minutes ?? ''),
      alternatives: task.alternatives.map((way) => ({ ...way, minutes: String(way.minutes) })),
    })),
  };
}

export const formToEdit = (routine: Routine, { version }: Week): Form => ({
  ...formOf(routine),
  replaces: routine.name,
  version,
});

/** Has no days until they are chosen, as each one is taken from the original. */
export const formToCopy = (routine: Routine, { version }: Week): Form => ({
  ...formOf(routine),
  name: `${routine.name.slice(0, 73)} (copy)`,
  days: [],
  copyOf: routine.name,
  version,
});

export const timeOf = (form: Form, { at, last }: LeavingForm) => (last ? form.deadline : at);

/** A form keeps them while it is set to stay in, in case that was a slip. */
export const leavingsOf = (form: Form) => (form.stays_in ? [] : (form.departures ?? []));

/** A departure that was put after the last one is now the last. */
export function deadlineOf(form: Form): string {
  const afterStart = (time: string) =>
    (minuteOfDay(time) - minuteOfDay(form.start) + 24 * 60) % (24 * 60);
  return leavingsOf(form)
    .map((one) => timeOf(form, one))
    .filter((time) => time && afterStart(time) <= HORIZON_MINUTES)
    .reduce((last, time) => (afterStart(time) > afterStart(last) ? time : last), form.deadline);
}

/** What isn't a number goes as 0, which Kept refuses, naming the place. */
const wholeNumber = (typed: string) => (/^\s*\d{1,6}\s*$/.test(typed) ? Number(typed) : 0);

export function routineOf(form: Form): Routine {
  const names = new Map([...form.people, ...form.things].map(({ key, name }) => [key, name]));
  const nameOf = (key: string) => (names.get(key) ?? key).trim();
  return {
    name: form.name.trim(),
    days: form.days,
    start: form.start,
    deadline: deadlineOf(form),
    stays_in: form.stays_in,
    departures: leavingsOf(form).map((one) => ({
      name: one.name.trim(),
      at: timeOf(form, one),
      who: one.who.map(nameOf),
    })),
    people: form.people.map(({ key }) => nameOf(key)),
    things: form.things.map(({ key }) => nameOf(key)),
    blocks: form.blocks.map((block) => ({ ...block, resource: nameOf(block.resource) })),
    tasks: form.tasks.map((task) => ({
      ...task,
      label: task.label.trim(),
      minutes: wholeNumber(task.minutes),
      min_minutes: task.min_minutes.trim() ? wholeNumber(task.min_minutes) : undefined,
      uses: task.uses.map(nameOf),
      others: task.others.map(nameOf),
      alternatives: task.alternatives.map(({ label, minutes }) => ({
        label: label.trim(),
        minutes: wholeNumber(minutes),
      })),
    })),
  };
}

/** As for Kept, a shared task is the last-named person's. */
export function doerOf(form: Form, task: TaskForm): Named | undefined {
  const people = task.uses.flatMap((used) => form.people.filter(({ key }) => key === used));
  return people.at(-1);
}

/** Where a refusal of this task points. */
export const placeOf = (form: Form, task: TaskForm) =>
  `routine.tasks[${String(form.tasks.indexOf(task))}]`;

export const shownName = ({ name }: Named) => name.trim() || 'Unnamed';

export function taskName(form: Form, task: TaskForm): string {
  const doer = doerOf(form, task);
  return `${task.label.trim() || 'New task'}${doer ? ` (${shownName(doer)})` : ''}`;
}

export const optionsOf = (list: Named[]) =>
  list.map((one) => ({ value: one.key, label: capitalised(shownName(one)) }));
