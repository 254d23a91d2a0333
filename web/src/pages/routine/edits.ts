// Changes to a form that have to keep its references in order. Each returns a new form.
import { doerOf, type Form, type TaskForm } from './form';

/** Never reused, as Kept remembers today's ticks and past timings by a task's id. */
const newId = () => Math.random().toString(36).slice(2, 10);

export function withTask(form: Form, id: string, change: Partial<TaskForm>): Form {
  const tasks = form.tasks.map((task) => (task.id === id ? { ...task, ...change } : task));
  return { ...form, tasks };
}

export function withNewTask(form: Form, uses: string[]): Form {
  const task: TaskForm = {
    id: newId(),
    label: '',
    minutes: '5',
    min_minutes: '',
    uses,
    after: [],
    optional: false,
    priority: 0,
    others: [],
    skippable: false,
    alternatives: [],
  };
  return { ...form, tasks: [...form.tasks, task] };
}

/** What waited for the task now waits for whatever it waited for. */
export function withoutTask(form: Form, id: string): Form {
  const inherited = form.tasks.find((task) => task.id === id)?.after ?? [];
  const tasks = form.tasks
    .filter((task) => task.id !== id)
    .map((task) => {
      const after = task.after.flatMap((earlier) => (earlier === id ? inherited : [earlier]));
      return { ...task, after: [...new Set(after)].filter((one) => one !== task.id && one !== id) };
    });
  return { ...form, tasks };
}

export function withPerson(form: Form, name: string, copyOf: string): Form {
  const originals = form.tasks.filter((task) => doerOf(form, task)?.key === copyOf);
  return withCopies(form, name, originals, copyOf);
}

/** Adds a person, who takes the place of `copyOf` in copies of these tasks, and leaves with them. */
export function withCopies(form: Form, name: string, originals: TaskForm[], copyOf?: string): Form {
  const key = newId();
  const ids = new Map(originals.map(({ id }) => [id, newId()]));
  const copies = originals.map((task) => ({
    ...task,
    id: ids.get(task.id) ?? newId(),
    uses: task.uses.map((used) => (used === copyOf ? key : used)),
    after: task.after.map((earlier) => ids.get(earlier) ?? earlier),
  }));
  return {
    ...form,
    people: [...form.people, { key, name }],
    tasks: [...form.tasks, ...copies],
    departures: form.departures?.map((one) =>
      one.who.includes(copyOf ?? '') ? { ...one, who: [...one.who, key] } : one,
    ),
  };
}

export const withThing = (form: Form): Form => ({
  ...form,
  things: [...form.things, { key: newId(), name: '' }],
});

export function tasksOnlyFor(form: Form, key: string): TaskForm[] {
  const people = form.people.map((person) => person.key);
  return form.tasks.filter(
    ({ uses }) => uses.filter((used) => people.includes(used)).join('\n') === key,
  );
}

/** A person takes their own tasks with them. A thing only stops being needed. */
export function withoutResource(form: Form, key: string): Form {
  const rest = tasksOnlyFor(form, key).reduce((left, { id }) => withoutTask(left, id), form);
  const isOther = (other: string) => other !== key;
  return {
    ...rest,
    people: rest.people.filter((person) => isOther(person.key)),
    things: rest.things.filter((thing) => isOther(thing.key)),
    departures: rest.departures
      ?.filter(({ who }) => who.length === 0 || who.some(isOther))
      .map((one) => ({ ...one, who: one.who.filter(isOther) })),
    blocks: rest.blocks.filter((block) => isOther(block.resource)),
    tasks: rest.tasks.map((task) => ({
      ...task,
      uses: task.uses.filter(isOther),
      others: task.others.filter(isOther),
    })),
  };
}

export function withItem<Item>(items: Item[], index: number, change: Partial<Item>): Item[] {
  return items.map((item, at) => (at === index ? { ...item, ...change } : item));
}

export const withoutItem = <Item>(items: Item[], index: number) =>
  items.filter((_, at) => at !== index);
