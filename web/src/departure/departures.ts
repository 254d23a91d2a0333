// Who leaves when, in a routine that has several departures.
import type { Today } from '../kept/departure-types';
import { peopleIn, slotsOf, taskIn } from './outlook';

export type Departure = Today['departures'][number];

export const minutesUntil = (today: Today, { at_instant }: Departure) =>
  today.minutes_left + (Date.parse(at_instant) - Date.parse(today.deadline_at)) / 60_000;

/** Those before the deadline. The last one moves with the deadline instead. */
export const earlyDepartures = (today: Today) =>
  today.departures.filter((one) => !one.left && minutesUntil(today, one) < today.minutes_left);

/** Whoever is in no departure has until the deadline. */
function everyoneElse(today: Today): Departure[] {
  const { routine, departures, deadline, deadline_at } = today;
  const who = peopleIn(routine).filter((name) => !departures.some((one) => one.who.includes(name)));
  if (who.length === 0 || departures.some(({ at }) => at === deadline)) return [];
  const ends = slotsOf(today)
    .filter(({ task }) => taskIn(routine, task)?.uses.some((used) => who.includes(used)))
    .map(({ offset, minutes }) => offset + minutes);
  return [
    {
      name: 'Everyone else',
      at: deadline,
      at_instant: deadline_at,
      who,
      buffer_minutes: today.minutes_in + today.minutes_left - Math.max(0, ...ends),
      left: who.every((name) => today.gone.includes(name)),
    },
  ];
}

/** In order, and none where everyone leaves together. */
export function departuresOf(today: Today): Departure[] {
  const named = today.departures.filter((one) => minutesUntil(today, one) <= today.minutes_left);
  const all = [...named, ...everyoneElse(today)];
  return all.length > 1 ? all : [];
}

export const stillHome = (today: Today, people = peopleIn(today.routine)) =>
  people.filter((name) => !today.gone.includes(name));
