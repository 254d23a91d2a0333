// What Kept would accept but nobody means: a task shown by its id, or another routine replaced.
import { Refused } from '../../kept/failures';
import type { Form } from './form';

const folded = (name: string) => name.trim().toLowerCase();
const at = (place: string, words: string) => new Refused(words, { place: `routine.${place}` });

/** A refusal like Kept's own, so that it is shown in the same way. */
export function oversightIn(form: Form, savedNames: string[]): Refused | undefined {
  if (!form.name.trim()) return at('name', 'Give this routine a name.');
  if (savedNames.some((name) => name !== form.replaces && folded(name) === folded(form.name)))
    return at('name', 'Another routine has that name. Choose a different one.');

  const seen = new Set<string>();
  for (const list of ['people', 'things'] as const) {
    for (const [index, { name }] of form[list].entries()) {
      const place = `${list}[${String(index)}]`;
      if (!name.trim()) return at(place, 'This needs a name.');
      if (seen.has(folded(name)))
        return at(place, `Two are called “${name.trim()}”. Tell them apart.`);
      seen.add(folded(name));
    }
  }

  if (form.tasks.length === 0) return new Refused('Add at least one task.');
  const unnamed = form.tasks.findIndex(({ label }) => !label.trim());
  return unnamed < 0 ? undefined : at(`tasks[${String(unnamed)}].label`, 'Say what this task is.');
}
