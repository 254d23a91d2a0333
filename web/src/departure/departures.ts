// Who leaves when, in a routine that has several departures.
import type { Routine, Today } from '../kept/departure-types';
import { peopleIn, readyIn } from './outlook';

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
  if (today.endsEarly || who.length === 0 || departures.some(({ at }) => at === deadline))
    return [];
  return [
    {
      name: 'Everyone else',
      at: deadline,
      at_instant: deadline_at,
      who,
      buffer_minutes: today.minutes_in + today.minutes_left - readyIn(today, who),
      left: who.every((name) => today.gone.includes(name)),
    },
  ];
}

/** Whether the departure that is usually the last is off today. */
export function lacksLastDeparture(today: Today, saved: Routine[]): boolean {
  const usual = saved.find(({ name }) => name === today.routine.id);
  return usual?.departures?.some(({ at }) => at === usual.deadline) === true && mayEndEarly(today);
}

export const mayEndEarly = ({ departures, deadline }: Today) =>
  departures.length > 0 && departures.every(({ at }) => at !== deadline);

/** In order, and none where everyone leaves together. */
export function departuresOf(today: Today): Departure[] {
  const named = today.departures.filter((one) => minutesUntil(today, one) <= today.minutes_left);
  const all = [...named, ...everyoneElse(today)];
  return all.length > 1 || today.endsEarly ? all : [];
}

function timeOf(today: Today, departure?: Departure) {
  return {
    name: departure?.name,
    at: departure?.at ?? today.deadline,
    minutes: departure ? minutesUntil(today, departure) : today.minutes_left,
  };
}

/** When the last to leave does. */
export const endOf = (today: Today) =>
  timeOf(today, today.endsEarly ? departuresOf(today).at(-1) : undefined);

/** What to count down to: the next departure, and the end once the early ones have gone. */
export function targetOf(today: Today) {
  const next = departuresOf(today).find((one) => !one.left && minutesUntil(today, one) >= 0);
  return next ? timeOf(today, next) : endOf(today);
}

export const stillHome = (today: Today, people = peopleIn(today.routine)) =>
  people.filter((name) => !today.gone.includes(name));
