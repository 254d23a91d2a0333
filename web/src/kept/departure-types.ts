// The shapes in the departure tools' results. Times of day are HH:MM on the household's clock.

export type Weekday = 'mon' | 'tue' | 'wed' | 'thu' | 'fri' | 'sat' | 'sun';

export interface RoutineTask {
  id: string;
  label: string;
  minutes: number;
  uses: string[];
  after: string[];
  optional: boolean;
  priority: number;
  min_minutes?: number;
  others: string[];
  skippable: boolean;
  alternatives: { label: string; minutes: number }[];
}

export interface MorningTask extends RoutineTask {
  done: boolean;
  assumed: boolean;
  skipped: boolean;
  under_way: boolean;
}

export interface Block {
  resource: string;
  from: string;
  to: string;
}

export interface Routine {
  name: string;
  days: Weekday[];
  start: string;
  deadline: string;
  people: string[];
  things: string[];
  tasks: RoutineTask[];
  blocks: Block[];
}

export interface Morning {
  id: string;
  /** Where the plan begins, and so where offsets count from. */
  now: string;
  deadline: string;
  people: string[];
  resources: string[];
  tasks: MorningTask[];
  blocks: Block[];
}

export interface Slot {
  task: string;
  start: string;
  end: string;
  offset: number;
  minutes: number;
}

export interface Outlook {
  status: 'OPTIMAL' | 'FEASIBLE' | 'INFEASIBLE' | 'UNKNOWN';
  headline: string;
  routine: Morning;
  schedule: Slot[];
  late_schedule: Slot[];
  finish?: string;
  earliest_departure?: string;
  buffer_minutes?: number;
  fragile: boolean;
  on_time_chance?: number;
  most_at_risk?: string;
  latest_start?: string;
  left_out: string[];
  conflict: string[];
  conflict_is_minimal?: boolean;
  explanation?: string;
  proved: string[];
  refining: boolean;
  solve_ms?: number;
}

export interface PersonBoard {
  person: string;
  now?: Slot;
  next?: Slot;
}

export interface Today extends Outlook {
  has_morning: true;
  demo: boolean;
  revision: number;
  date: string;
  time_zone: string;
  now: string;
  now_at: string;
  deadline: string;
  minutes_in: number;
  minutes_left: number;
  board: PersonBoard[];
  not_reported: string[];
}

export type Reading = Today | { has_morning: false };

export interface Changes {
  now?: string;
  deadline?: string;
  start?: string;
  done?: string[];
  not_done?: string[];
  blocks?: { resource: string; from?: string; to: string }[];
  unblock?: string[];
  left?: boolean;
}

export interface RecoveryChoice {
  label: string;
  finish: string;
  buffer_minutes: number;
  on_time: boolean;
  fragile: boolean;
  on_time_chance: number;
  costs: { who: string; what: string }[];
  changes: Changes;
}

export interface DaysOff {
  from: string;
  to: string;
}

interface Correction {
  routine: string;
  task: string;
  minutes: number;
}

export interface Week {
  routines: Routine[];
  days_off: DaysOff[];
  time_zone: string;
  suggestions: (Correction & { reason: string })[];
  templates: Routine[];
}

export interface WeekChanges {
  routine?: Routine;
  remove?: string;
  corrections?: Correction[];
  add_days_off?: DaysOff[];
  remove_days_off?: DaysOff[];
  time_zone?: string;
}
