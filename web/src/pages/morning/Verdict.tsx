import '../../components/verdict.css';
import { Tag } from '../../components/Notice';
import { spoken } from '../../departure/clock';
import { departuresOf, endOf } from '../../departure/departures';
import {
  CANNOT_SAY,
  chanceText,
  isNear,
  namesOf,
  standingOf,
  titleAndDoer,
} from '../../departure/outlook';
import { wordsFor } from '../../departure/wording';
import type { Today } from '../../kept/departure-types';
import { count } from '../../text/quantities';

/** Whether the morning works, and how safely. */
export function Verdict({ today, stale }: { today: Today; stale: boolean }) {
  const { tone, label } = stale ? { tone: 'quiet', label: 'Not live' } : standingOf(today);
  const { on_time_chance: chance, most_at_risk: risk, latest_start: latest } = today;
  const begun = today.minutes_in > 0 || today.routine.tasks.some(({ done }) => done);
  const end = endOf(today);
  const left = count(Math.abs(end.minutes), 'minute');
  const distance = end.minutes < 0 ? `${left} ago` : `in ${left}`;
  const figures = [
    [
      departuresOf(today).length > 1 ? wordsFor(today).last : wordsFor(today).deadline,
      spoken(end.at),
      isNear(today) && !stale && distance,
    ],
    ['Ready at the earliest', today.earliest_departure && spoken(today.earliest_departure)],
    [
      'Chance of being on time',
      !stale && chance !== undefined && chanceText(chance),
      tone === 'good' && chance !== undefined && chance < 0.5 && '(tight)',
    ],
    [
      'Latest start',
      !begun && latest && spoken(latest),
      `planned for ${spoken(today.routine.now)}`,
    ],
    ['Not taking part', namesOf(today.absent)],
    ['Already left', namesOf(today.gone)],
    ['Most likely to hold you up', risk && titleAndDoer(today.routine, risk)],
  ] as const;

  return (
    <section class={`verdict card tone-${tone}`} aria-label="How it stands">
      <div class="padded stack-tight">
        <p class="cluster">
          <span class="eyebrow">{label}</span>
          <span class="small soft">
            {stale ? '· as of' : '· now'} {spoken(today.now)}
          </span>
          {today.demo && <Tag tone="caution">Simulated</Tag>}
          {today.refining && <Tag>Still looking for a better plan</Tag>}
        </p>
        <h2 aria-live="polite">{stale ? CANNOT_SAY : today.headline}</h2>
        {!stale && today.explanation && <p>{today.explanation}</p>}
      </div>
      <dl class="figures">
        {figures.map(
          ([name, value, aside]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <strong>{value}</strong> {aside && <span class="small soft">{aside}</span>}
                </dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}
