// The shapes of the day's summary and of the household's preferences.

export type Span = 'today' | 'tomorrow' | 'week';

/** A page that Kept points to, and what to show on it. */
export interface Pointer {
  page?: string;
  plan_id?: string;
  receipt_id?: string;
}

export interface Attention extends Pointer {
  kind: 'at_risk' | 'approval' | 'failed' | 'overdue' | 'notice';
  text: string;
  notice_kind?: string;
}

export interface Schedule {
  rule_id: string;
  summary: string;
  next_run: string;
  last_good?: string;
  problem?: string;
}

export type SetupPart = 'people' | 'morning' | 'calendar' | 'folder' | 'phone';

export interface Summary {
  date: string;
  now: string;
  time_zone: string;
  demo: boolean;
  setup: Record<SetupPart | 'done', boolean>;
  departure?: { date: string; deadline: string; headline: string; on_time: boolean };
  events: { title: string; when: string }[];
  /** When the calendar was last read, if it can't be read now. */
  as_of?: string;
  attention: Attention[];
  done: string[];
  schedules: Schedule[];
  countdown: boolean;
  speech: string;
}

export interface Preferences {
  quiet_from: string;
  quiet_until: string;
  daily_pushes: number;
  muted: string[];
  countdown: boolean;
  setup_done: boolean;
  follow_calendar: boolean;
}

export interface SavedPreferences extends Preferences {
  notice_kinds: { kind: string; title: string }[];
}
