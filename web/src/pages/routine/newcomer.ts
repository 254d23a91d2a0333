// A first set of tasks for someone who joins a saved morning.
import type { Routine } from '../../kept/departure-types';
import type { Member } from '../../kept/types';
import { tasksOnlyFor, withCopies } from './edits';
import { type Form, formOf, type Named } from './form';

/** The part of a ready-made morning that is a child's. */
export const isChildsPart = (part: string) => /child/i.test(part);

const isCalled = (name: string) => (one: Named) => one.name.toLowerCase() === name.toLowerCase();

/** Not the chores that are done once for everyone, which are those that anyone might do or skip. */
const ownTasks = (form: Form, { key }: Named) =>
  tasksOnlyFor(form, key).filter(({ others, optional }) => others.length === 0 && !optional);

/** The tasks of the person of the same role who is nearest in age. */
function tasksOfPeer(form: Form, { role, age = 0 }: Member, members: Member[]) {
  const gap = (other: Member) => Math.abs((other.age ?? 0) - age);
  return members
    .filter((other) => other.role === role)
    .sort((one, other) => gap(one) - gap(other))
    .flatMap(({ name }) => form.people.filter(isCalled(name)))
    .map((peer) => ({ key: peer.key, tasks: ownTasks(form, peer) }))
    .find(({ tasks }) => tasks.length > 0);
}

/** A ready-made part, tied only to its own tasks and to the things that this morning has. */
function tasksOfTemplate(form: Form, { role }: Member, templates: Routine[]) {
  const [found] = templates
    .map(formOf)
    .flatMap((template) =>
      template.people
        .filter(({ name }) => isChildsPart(name) === (role === 'child'))
        .map((part) => ({ key: part.key, tasks: ownTasks(template, part) })),
    );
  if (!found) return undefined;
  const { key, tasks } = found;
  const inForm = (used: string) =>
    used === key ? key : (form.things.find(isCalled(used))?.key ?? []);
  return {
    key,
    tasks: tasks.map((task) => ({
      ...task,
      uses: task.uses.flatMap(inForm),
      after: task.after.filter((earlier) => tasks.some(({ id }) => id === earlier)),
    })),
  };
}

export function withNewcomer(
  form: Form,
  person: Member,
  members: Member[],
  templates: Routine[],
): Form {
  const model = tasksOfPeer(form, person, members) ?? tasksOfTemplate(form, person, templates);
  return withCopies(form, person.name, model?.tasks ?? [], model?.key);
}
