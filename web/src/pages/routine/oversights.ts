// What Kept would accept but nobody means: a task shown by its id, or another routine replaced.
import { Refused } from '../../kept/failures';
import { type Form, leavingsOf } from './form';

const folded = (name: string) => name.trim().toLowerCase();
const at = (place: string, words: string) => new Refused(words, { place: `routine.${place}` });

/** A refusal like Kept's own, so that it is shown in the same way. */
export function oversightIn(form: Form, savedNames: string[]): Refused | undefined {
  if (!form.name.trim()) return at('name', 'Give this routine a name.');
  if (savedNames.some((name) => name !== form.replaces && folded(name) === folded(form.name)))
    return at('name', 'Another routine has that name. Choose a different one.');

  if (!form.replaces && form.days.length === 0) return at('days', 'Choose at least one day.');

  const leavings = leavingsOf(form);
  for (const [index, { name, who }] of leavings.entries()) {
    const place = `departures[${String(index)}]`;
    if (!name.trim()) return at(`${place}.name`, 'Give this departure a name.');
    if (leavings.slice(0, index).some((other) => folded(other.name) === folded(name)))
      return at(`${place}.name`, 'Another departure has that name.');
    if (who.length === 0) return at(`${place}.who`, 'Choose who leaves then.');
  }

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
