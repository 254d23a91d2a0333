import type { Day, Entry, Run, Week } from '../../kept/week-types';
import { wallTime } from '../../text/times';

export type Item = { key: string; at: string } & (
  { run: Run; entry?: undefined } | { run?: undefined; entry: Entry }
);

/** A pickup in the calendar is its run, and an activity with one on either side needs no line. */
function isToldByRuns({ sense, event_id }: Entry, runs: Run[]): boolean {
  const own = runs.filter((run) => run.event_id === event_id).length;
  return own >= (sense === 'pickup' || sense === 'drop_off' ? 1 : 2);
}

/** A day's runs and events by time. What made someone's day unusual is left to that to tell. */
export function agendaOf({ runs, unusual, events = [] }: Day): Item[] {
  const items: Item[] = [
    ...runs.map((run) => ({ key: run.run_id, at: run.due, run })),
    ...events
      .filter((entry) => !isToldByRuns(entry, runs))
      .filter((entry) => !unusual.some(({ event_id }) => event_id === entry.event_id))
      .map((entry) => ({
        key: `event ${entry.event_id}`,
        at: entry.all_day ? '' : entry.start,
        entry,
      })),
  ];
  return items.sort((one, other) => one.at.localeCompare(other.at));
}

/** `now` is as `wallTime` writes it. A run that is still in trouble is never behind us. */
export function isBehind({ run, entry }: Item, now: string): boolean {
  if (!run) return !entry.all_day && wallTime(new Date(entry.end)) < now;
  return run.status === 'collected' || (!run.problem_id && wallTime(new Date(run.due)) < now);
}

/** Those whom the title doesn't name already. */
export const unnamedIn = (title: string, names: string[]) =>
  names.filter((name) => !title.includes(name)).join(', ');

export const runsOf = ({ days }: Week) => days.flatMap(({ runs }) => runs);

export const entryOf = ({ days }: Week, id: string | undefined) =>
  days.flatMap(({ events = [] }) => events).find(({ event_id }) => event_id === id);
