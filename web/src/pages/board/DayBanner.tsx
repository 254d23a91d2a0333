import { dateName, dateNow, dayAfter, spoken, spokenApart } from '../../departure/clock';
import type { Today } from '../../kept/departure-types';
import { useLive } from '../../kept/live';
import { hasMorning } from '../../kept/results';
import { call } from '../../kept/tools';
import { joined, visible } from '../../text/words';

function dayOf(date: string, today: string): string {
  if (date === today) return 'today';
  return date === dayAfter(today) ? 'tomorrow' : `on ${dateName(date)}`;
}

/** Between routines: the time and the date, and nothing that could be taken for a countdown. */
export function DayBanner({ next, stale }: { next: Today; stale: boolean }) {
  const daysOff = useLive('departure', () => call('get_routines', {})).data.value?.days_off;
  const date = dateNow(next);
  // The next routine is a bedtime only in the hour before it, so that has to be asked for.
  const tonight = useLive('departure', () => call('read_departure', { date })).data.value;
  const coming = hasMorning(tonight) && tonight.date === date ? tonight : next;
  const isOff = daysOff?.some(({ from, to }) => from <= date && date <= to);
  const { figures, ending } = spokenApart(next.now);
  const when = `${dayOf(coming.date, date)}, from ${spoken(coming.routine.now)}`;
  return (
    <div class={`day-banner tone-${stale ? 'bad' : 'quiet'}`}>
      <div>
        <p class="day-banner-date">
          {joined(dateName(date), isOff && 'Day off', next.demo && 'Simulated')}
        </p>
        <p class="soft">
          {stale
            ? `Not live. Last updated at ${spoken(next.now)}, so what's below may be out of date.`
            : `Next: ${visible(coming.routine.id)} ${when}.${coming.status === 'INFEASIBLE' ? ` ${coming.headline}` : ''}`}
        </p>
      </div>
      {!stale && (
        <p class="day-banner-clock">
          <strong>{figures}</strong>
          {ending}
        </p>
      )}
    </div>
  );
}
