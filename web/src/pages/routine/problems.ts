// What is wrong with a routine, in family words, and which part of the form to say it beside.
import { splitRefusal } from '../../departure/refusals';
import { type Form, taskName } from './form';

export interface Problem {
  part: 'basics' | 'names' | 'task' | 'blocks' | 'whole';
  taskId?: string;
  text: string;
}

const folded = (name: string) => name.trim().toLowerCase();

/** What Kept would accept but nobody means: a task shown by its id, or another routine replaced. */
export function oversightIn(form: Form, savedNames: string[]): Problem | undefined {
  if (!form.name.trim()) return { part: 'basics', text: 'Give this routine a name.' };
  if (savedNames.some((name) => name !== form.replaces && folded(name) === folded(form.name)))
    return { part: 'basics', text: 'Another routine has that name. Choose a different one.' };

  const names = [...form.people, ...form.things].map(({ name }) => name.trim());
  if (names.includes('')) return { part: 'names', text: 'Every person and thing needs a name.' };
  const twice = names.find((name, at) => names.findIndex((n) => folded(n) === folded(name)) < at);
  if (twice) return { part: 'names', text: `Two are called “${twice}”. Tell them apart.` };

  if (form.tasks.length === 0) return { part: 'whole', text: 'Add at least one task.' };
  const unnamed = form.tasks.find(({ label }) => !label.trim());
  return unnamed && { part: 'task', taskId: unnamed.id, text: 'Say what this task is.' };
}

/** `form` must be as it was sent, since the refusal counts its tasks by position. */
export function problemFrom(refusal: string, form: Form): Problem {
  const { place, reason } = splitRefusal(refusal) ?? {};
  if (!place || !reason) return { part: 'whole', text: refusal };

  const [, index, field = ''] = /^routine\.tasks\[(\d+)\]\.?(\w*)/.exec(place) ?? [];
  const task = form.tasks[Number(index)];
  if (task) return { part: 'task', taskId: task.id, text: aboutTask(form, field, reason) };
  if (place === 'routine.deadline')
    return { part: 'basics', text: 'Leave after you start, and within three hours of it.' };
  if (place === 'routine.start') return { part: 'basics', text: 'Give a time to start.' };
  if (place.startsWith('routine.blocks'))
    return { part: 'blocks', text: `One of these busy times ${reason}` };
  if (/^routine\.(people|things|resources)/.test(place))
    return { part: 'names', text: `This list ${reason}` };
  return { part: 'whole', text: `This routine ${reason}` };
}

function aboutTask(form: Form, field: string, reason: string): string {
  const cycle = /^closes a cycle: (.*)\.$/.exec(reason)?.[1];
  if (cycle) {
    const names = cycle
      .split(' after ')
      .flatMap((id) => form.tasks.filter((task) => task.id === id))
      .map((task) => taskName(form, task));
    return `These wait for each other, so none can start: ${names.join(' after ')}.`;
  }
  if (field === 'minutes') return `The minutes ${reason}`;
  if (field === 'min_minutes') return 'Its shortest time must be from 1 minute to its usual time.';
  if (field === 'alternatives') return 'Each quicker way needs a name and its minutes.';
  return `This task ${reason}`;
}
