// Where a run stands, in two or three words.
import type { Tone } from '../../components/Notice';
import type { Run } from '../../kept/week-types';

export function standingOf(run: Run): { label: string; tone: Tone } {
  const { status, who, asks, problem_id: problem } = run;
  if (status === 'collected') return { label: 'Collected', tone: 'good' };
  if (who && problem) return { label: `${who} isn't free`, tone: 'bad' };
  if (who) return { label: who, tone: 'good' };
  const awaited = asks.findLast(({ state }) => state === 'waiting' || state === 'cannot_hear');
  if (awaited) return { label: `Asked ${awaited.contact}`, tone: 'caution' };
  if (problem) return { label: 'Nobody is free', tone: 'bad' };
  return { label: run.kind === 'care' ? 'At home' : 'Nobody yet', tone: 'quiet' };
}
