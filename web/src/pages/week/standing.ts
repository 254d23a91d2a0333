// Where a run stands, in two or three words.
import type { Tone } from '../../components/Notice';
import type { Run } from '../../kept/week-types';
import { isAwaited } from '../../recovery/Asks';

export function standingOf(run: Run): { label: string; tone: Tone } {
  const { status, who, asks, problem_id: problem } = run;
  if (status === 'collected') return { label: 'Collected', tone: 'good' };
  if (who && problem) return { label: `${who} isn't free`, tone: 'bad' };
  if (who) return { label: who, tone: 'good' };
  const awaited = asks.findLast(isAwaited);
  if (awaited) return { label: `Asked ${awaited.contact}`, tone: 'caution' };
  if (asks.some(({ state }) => state === 'not_sent')) return { label: 'Not sent', tone: 'bad' };
  if (problem) return { label: 'Nobody is free', tone: 'bad' };
  return { label: run.kind === 'care' ? 'At home' : 'Nobody yet', tone: 'quiet' };
}

/** Nobody is on it or asked, and somebody has to be. */
export const isOpen = ({ status, kind, problem_id }: Run) =>
  status === 'open' && (kind !== 'care' || problem_id !== undefined);
