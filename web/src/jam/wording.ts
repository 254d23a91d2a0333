import { count } from '../text/quantities';
import { joined } from '../text/words';
import type { Curve, GraphNode, Idea, Span } from './types';

/** "1:02", or from an hour on, "1:02:03". */
export function timecode(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (figure: number) => String(figure).padStart(2, '0');
  const start = hours > 0 ? `${String(hours)}:${padded(minutes)}` : String(minutes);
  return `${start}:${padded(whole % 60)}`;
}

export const spanText = ({ from, to }: Span) => `${timecode(from)} to ${timecode(to)}`;

/** "D minor · 96 bpm", or as much of that as is clear. */
export const keyAndTempo = ({ key, tempo }: { key?: string; tempo?: number }) =>
  joined(key, tempo !== undefined && `${String(Math.round(tempo))} bpm`);

export function transposition(semitones: number): string {
  if (semitones === 0) return 'At the same pitch';
  return `${count(Math.abs(semitones), 'semitone')} ${semitones > 0 ? 'higher' : 'lower'}`;
}

/** Why each kind of guess is offered, and so why it is no near-miss. */
export const guessReasons: Partial<Record<Idea['kind'], string>> = {
  best_guess: 'It stood out, but not clearly enough to be a near-miss.',
  ended_in_a_stop: 'Something new, and then you stopped.',
  led_somewhere_new: 'Something new, and then you moved on.',
  long_idea: 'Something new, but longer than a near-miss.',
};

export const isGuess = ({ kind }: Pick<Idea, 'kind'>) => kind in guessReasons;

export function ideaName(idea: Pick<Idea, 'kind'>): string {
  if (idea.kind === 'near_miss') return 'Near-miss';
  if (idea.kind === 'last_played') return 'The last thing you played';
  return isGuess(idea) ? 'A guess' : 'Passage';
}

const stageNames: Partial<Record<string, string>> = {
  approach: 'Approach',
  peak: 'Peak',
  abandon: 'Abandon',
  safe_loop: 'Safe loop',
};

export const stageName = ({ id, label }: GraphNode) => stageNames[id] ?? label;

export const curves: { curve: Curve; name: string; meaning: string }[] = [
  { curve: 'novelty', name: 'Novelty', meaning: 'unlike the rest' },
  { curve: 'repetition', name: 'Repetition', meaning: 'played elsewhere too' },
  { curve: 'commitment', name: 'Commitment', meaning: 'settled into a loop' },
];
