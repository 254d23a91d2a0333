import { spoken } from '../../departure/clock';
import { targetOf } from '../../departure/departures';
import { standingOf } from '../../departure/outlook';
import { wordsFor } from '../../departure/wording';
import type { Today } from '../../kept/departure-types';
import { joined, visible } from '../../text/words';

interface Face {
  tone: string;
  figure: string;
  unit: string;
  label: string;
  sentence: string;
}

/** A frozen "on time" is worse than no answer. */
const staleFaceOf = (today: Today): Face => ({
  tone: 'bad',
  figure: '?',
  unit: `${wordsFor(today).deadline.toLowerCase()} ${spoken(targetOf(today).at)}`,
  label: 'Not live',
  sentence: `Last updated at ${spoken(today.now)}. What's below may be out of date.`,
});

function faceOf(today: Today): Face {
  const { tone, label } = standingOf(today);
  const { name, at, minutes } = targetOf(today);
  const words = wordsFor(today);
  const isUsual = !today.stays_in && today.routines[0] === today.routine.id;
  const size = Math.abs(minutes);
  const unanswered = minutes < 0 && today.status !== 'INFEASIBLE';
  return {
    tone: unanswered ? 'caution' : tone,
    figure: String(size),
    unit: joined(
      `${size === 1 ? 'minute' : 'minutes'} ${minutes < 0 ? 'past' : 'until'} ${spoken(at)}`,
      name && visible(name),
    ),
    label: joined(
      !isUsual && visible(today.routine.id),
      spoken(today.now),
      unanswered ? words.due : label,
    ),
    sentence: unanswered ? words.unsaid : today.headline,
  };
}

/** Only the clock. It claims nothing about how the morning is going, as nobody reports that. */
function plainFaceOf(today: Today): Face {
  const { minutes } = targetOf(today);
  const face = { ...faceOf(today), label: `It's ${spoken(today.now)}` };
  if (minutes > 0) return { ...face, tone: 'quiet', sentence: '' };
  return { ...face, tone: 'caution', sentence: `${wordsFor(today).due}.` };
}

export function Countdown({
  today,
  stale,
  plain,
}: {
  today: Today;
  stale: boolean;
  plain: boolean;
}) {
  const { tone, figure, unit, label, sentence } = (
    stale ? staleFaceOf : plain ? plainFaceOf : faceOf
  )(today);
  return (
    <div class={`countdown tone-${tone}`}>
      <p role="timer">
        <strong>{figure}</strong> {unit}
      </p>
      <div>
        <p class="countdown-label">
          {label}
          {today.demo && ' · Simulated'}
        </p>
        <p class="countdown-sentence" aria-live="polite">
          {sentence}
        </p>
      </div>
    </div>
  );
}
