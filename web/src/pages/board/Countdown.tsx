import { dateName, spoken, spokenApart } from '../../departure/clock';
import { isNear, standingOf } from '../../departure/outlook';
import type { Today } from '../../kept/departure-types';

interface Face {
  tone: string;
  figure: string;
  unit: string;
  label: string;
  sentence: string;
}

function faceOf(today: Today, stale: boolean): Face {
  // A frozen "on time" is worse than no answer.
  if (stale) {
    return {
      tone: 'bad',
      figure: '?',
      unit: `leave at ${spoken(today.deadline)}`,
      label: 'Not live',
      sentence: `Last updated at ${spoken(today.now)}. What's below may be out of date.`,
    };
  }
  const { tone, label } = standingOf(today);
  if (!isNear(today)) {
    const { figures: figure, ending } = spokenApart(today.routine.now);
    const unit = `${ending} start`.trim();
    return { tone, figure, unit, label: dateName(today.date), sentence: today.headline };
  }
  const minutes = Math.abs(today.minutes_left);
  const side = today.minutes_left < 0 ? 'past' : 'until';
  const unanswered = today.minutes_left < 0 && today.status !== 'INFEASIBLE';
  return {
    tone: unanswered ? 'caution' : tone,
    figure: String(minutes),
    unit: `${minutes === 1 ? 'minute' : 'minutes'} ${side} ${spoken(today.deadline)}`,
    label: `${spoken(today.now)} · ${unanswered ? 'Time to go' : label}`,
    sentence: unanswered ? "Nobody has said that you've left." : today.headline,
  };
}

/** Only the clock. It claims nothing about how the morning is going, as nobody reports that. */
function plainFaceOf(today: Today): Face {
  const face = { ...faceOf(today, false), tone: 'quiet' };
  if (!isNear(today)) return { ...face, sentence: `Leave at ${spoken(today.deadline)}.` };
  const label = `It's ${spoken(today.now)}`;
  if (today.minutes_left > 0) return { ...face, label, sentence: '' };
  return { ...face, label, tone: 'caution', sentence: 'Time to go.' };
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
  const { tone, figure, unit, label, sentence } =
    plain && !stale ? plainFaceOf(today) : faceOf(today, stale);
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
