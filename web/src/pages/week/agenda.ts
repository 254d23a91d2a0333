import type { Day, Entry, Run } from '../../kept/week-types';

export type Item = { key: string; at: string } & (
  | { run: Run; entry?: Entry }
  | { run?: undefined; entry: Entry }
);

/** A pickup in the calendar is its run. An activity is an event, with a run on either side. */
const isItsRun = ({ sense, event_id }: Entry, run: Run) =>
  run.event_id === event_id && (sense === 'pickup' || sense === 'drop_off');

/** A day's runs and events in one list by time, those that last all day first. */
export function agendaOf({ runs, events = [] }: Day): Item[] {
  const items: Item[] = [
    ...runs.map((run) => ({
      key: run.run_id,
      at: run.due,
      run,
      entry: events.find((entry) => isItsRun(entry, run)),
    })),
    ...events
      .filter((entry) => !runs.some((run) => isItsRun(entry, run)))
      .map((entry) => ({ key: entry.event_id, at: entry.all_day ? '' : entry.start, entry })),
  ];
  return items.sort((one, other) => one.at.localeCompare(other.at));
}
