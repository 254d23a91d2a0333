import type { Curve, GraphNode, Span } from './types';

/** "1:02", or from an hour on, "1:02:03". */
export function timecode(seconds: number): string {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (figure: number) => String(figure).padStart(2, '0');
  const start = hours > 0 ? `${String(hours)}:${padded(minutes)}` : String(minutes);
  return `${start}:${padded(whole % 60)}`;
}

export const spanText = ({ from, to }: Span) => `${timecode(from)} to ${timecode(to)}`;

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
