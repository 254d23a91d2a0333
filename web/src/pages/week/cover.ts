import { apply, preview } from '../../changes/changes';
import { call } from '../../kept/tools';
import type { Candidate, Run } from '../../kept/week-types';

export const offerOf = ({ name, is_adult }: Candidate) =>
  is_adult ? `Assign ${name}` : `Ask ${name}`;

/** An adult is assigned at once. A helper's message is shown first. */
export async function cover(runs: Run[], { name, is_adult }: Candidate): Promise<void> {
  const run_ids = runs.map(({ run_id }) => run_id);
  await apply(
    await call('draft_cover', is_adult ? { run_ids, assign: name } : { run_ids, ask: [name] }),
  );
}

export const shareOut = (date?: string) => call('draft_cover', { date }).then(preview);

/** The fairest who could do all of them, or else the first of them. */
export function suggestionFor(runs: Run[]): { who: Candidate; runs: Run[] } | undefined {
  const [first] = runs;
  if (!first) return undefined;
  const forAll = first.could.find(({ name }) =>
    runs.every(({ could }) => could.some((other) => other.name === name)),
  );
  if (forAll) return { who: forAll, runs };
  return first.could[0] ? { who: first.could[0], runs: [first] } : undefined;
}
