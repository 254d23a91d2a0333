// Names for the shapes in the departure tools. Times of day are HH:MM on the household's clock.
import type { Args, ItemOf, Result, With } from './schema';

export type Week = Result<'get_routines'>;
export type WeekChanges = Args<'draft_routine'>;
export type Routine = ItemOf<Week['routines']>;
export type Weekday = ItemOf<Routine['days']>;
export type RoutineTask = ItemOf<Routine['tasks']>;
export type Leaving = ItemOf<Routine['departures']>;
export type Block = ItemOf<Routine['blocks']>;

export type Changes = Args<'draft_update'>['changes'];
export type Outlook = Result<'draft_update'>['after'];
export type Morning = Outlook['routine'];
export type MorningTask = ItemOf<Morning['tasks']>;
export type Slot = ItemOf<Outlook['schedule']>;

export type Choice = ItemOf<Result<'recovery_choices'>['choices']>;

export type Reading = Result<'read_departure'>;
export type PersonBoard = ItemOf<Reading['board']>;

/** A reading of a day that has a morning. */
export type Today = Outlook & {
  /** Its last departure has dropped out, so it ends with an earlier one and not at the deadline. */
  endsEarly?: boolean;
} & With<
    Reading,
    | 'absent'
    | 'board'
    | 'date'
    | 'deadline'
    | 'deadline_at'
    | 'departures'
    | 'gone'
    | 'jobs_left'
    | 'minutes_in'
    | 'minutes_left'
    | 'not_reported'
    | 'now'
    | 'now_at'
    | 'revision'
    | 'routines'
    | 'stays_in'
  >;
