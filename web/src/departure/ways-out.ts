import type { Changes, Choice, Today } from '../kept/departure-types';
import { call } from '../kept/tools';
import { occasionOf } from './outlook';

export const readChoices = (today: Today) => call('recovery_choices', occasionOf(today));

/** What a way out does, without the times that follow from it. */
const gistOf = ({ kind, changes: { edits = [] } }: Choice) =>
  JSON.stringify([kind, edits.map(({ task, label, person, skip }) => [task, label, person, skip])]);

/** The same way out of the routine as it stands now. Nothing when it fits without one. */
export async function workOutAgain(today: Today, chosen: Choice): Promise<Changes | undefined> {
  const { status, revision } = await call('read_departure', occasionOf(today));
  if (status !== 'INFEASIBLE') return undefined;
  const found = await readChoices(today);
  const choices = found.revision === revision ? found.choices : [];
  return (choices.find((choice) => gistOf(choice) === gistOf(chosen)) ?? chosen).changes;
}
