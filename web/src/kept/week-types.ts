// Names for the shapes in the week's tools.
import type { Args, ItemOf, Result } from './schema';

export type Week = Result<'get_week'>;
export type Problem = ItemOf<Week['problems']>;
export type Question = ItemOf<Week['questions']>;
export type Person = ItemOf<Week['people']>;
export type Day = ItemOf<Week['days']>;
export type UnusualDay = ItemOf<Day['unusual']>;
export type DayState = UnusualDay['state'];
export type Entry = ItemOf<Day['events']>;
export type Sense = Entry['sense'];
export type Run = ItemOf<Day['runs']>;
export type Ask = ItemOf<Run['asks']>;
export type Candidate = ItemOf<Run['could']>;

export type DaysChange = ItemOf<Args<'draft_week'>['days']>;
export type ReadingChange = ItemOf<Args<'draft_week'>['readings']>;
