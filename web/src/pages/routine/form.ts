// A routine while it is being edited. Tasks hold people and things by a key that never changes, so
// a rename carries through. Numbers stay as typed until they are saved.
import type { Routine, RoutineTask, Week } from '../../kept/departure-types';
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

export interface Form extends Omit<Routine, 'people' | 'things' | 'tasks'> {
  /** The saved routine's name, unless this is a new one. */
  replaces?: string;
  /** Of the routines, when this one was opened. */
  version?: number;
  /** A zone to move the household to. */
  timeZone?: string;

  people: Named[];
  things: Named[];
  tasks: TaskForm[];
}

export interface FormProps {
  form: Form;
  onChange: (form: Form) => void;
}

export function formOf(routine: Routine): Form {
  const named = (name: string) => ({ key: name, name });
  return {
    ...routine,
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

/** What isn't a number goes as 0, which Kept refuses, naming the place. */
const wholeNumber = (typed: string) => (/^\s*\d{1,6}\s*$/.test(typed) ? Number(typed) : 0);

export function routineOf(form: Form): Routine {
  const names = new Map([...form.people, ...form.things].map(({ key, name }) => [key, name]));
  const nameOf = (key: string) => (names.get(key) ?? key).trim();
  return {
    name: form.name.trim(),
    days: form.days,
    start: form.start,
    deadline: form.deadline,
    departures: form.departures?.map((one) => ({ ...one, who: one.who.map(nameOf) })),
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
