// The shapes in the recovery tools' results. Clock times are the household's own, as HH:MM.
import type { Plan } from './types';

export type DisruptionKind =
  'commute_delay' | 'flight_delayed' | 'flight_cancelled' | 'delivery_late' | 'meeting_overrun';
export type Priority = 'lower_cost' | 'larger_buffer';
export type Flexibility = 'protected' | 'fixed' | 'movable';
export type Channel = 'email' | 'ntfy' | 'sms' | 'home_assistant';

/** Another flight or delivery window, which the person read off an app. */
export interface Offer {
  label: string;
  arrival: string;
  cost?: number;
  link?: string;
  phone?: string;
}

export interface Report {
  request?: string;
  kind?: DisruptionKind;
  who?: string;
  delay_minutes?: number;
  event?: string;
  deadline?: string;
  budget?: number;
  priority?: Priority;
  offers?: Offer[];
  let_go?: string[];
  clear?: boolean;
}

interface Disruption {
  kind: DisruptionKind;
  who: string;
  delay_minutes: number;
  summary: string;
  source: string;
  age_minutes: number;
}

/** What a connected service last said of a trip, flight or parcel. */
export interface Reading {
  what: string;
  status: string;
  source: string;
  age_minutes: number;
}

export interface ImpactNode {
  id: string;
  kind: 'disruption' | 'commitment';
  title: string;
  depth: number;
  start?: string;
  flexibility?: Flexibility;
  /** Left out when it is missed altogether. */
  late_minutes?: number;
  people: string[];
}

export interface ImpactEdge {
  from: string;
  to: string;
  why: string;
  source: string;
}

export interface Impact {
  nodes: ImpactNode[];
  edges: ImpactEdge[];
}

export interface RecoveryOption {
  option_id: string;
  kind: 'hand_over' | 'ride' | 'move' | 'rebook' | 'tell';
  label: string;
  arrival: string;
  cost: number;
  buffer_minutes: number;
  service: string;
  service_up: boolean;
  eligible: boolean;
  reason?: string;
  recommended: boolean;
  steps: string[];
}

interface Blocker {
  service: string;
  reason: string;
}

export interface Ask {
  contact: string;
  answer: 'none' | 'yes' | 'no';
  via?: string;
  action_id: string;
}

export interface Cover {
  event_id: string;
  title: string;
  due: string;
  status: 'asked' | 'covered' | 'uncovered' | 'collected';
  summary: string;
  asks: Ask[];
}

export interface CalendarEvent {
  event_id: string;
  title: string;
  start: string;
  all_day: boolean;
  when: string;
  place?: string;
  people: string[];
  flexibility: Flexibility;
  can_move: boolean;
}

export interface Calendar {
  calendar_id: string;
  name: string;
  writable: boolean;
  as_of?: string;
  problem?: string;
  skipped: string[];
}

interface Scenario {
  scenario: string;
  title: string;
  request: string;
}

export interface Context {
  speech: string;
  simulated: boolean;
  now: string;
  date: string;
  time_zone: string;
  currency: string;
  budget: number;
  priority: Priority;
  deadline?: string;
  scenario?: string;
  scenarios?: Scenario[];
  fault?: string;
  disruption?: Disruption;
  offers?: Offer[];
  impact: Impact;
  options: RecoveryOption[];
  recommendation?: { option_id: string; why: string };
  blockers: Blocker[];
  covers: Cover[];
  notices: { at: string; text: string }[];
  plans: Plan[];
  events: CalendarEvent[];
}

export interface EventDraft {
  event_id?: string;
  title?: string;
  date?: string;
  start: string;
  minutes?: number;
  place?: string;
  calendar?: string;
}

export interface Place {
  name: string;
  address?: string;
  latitude?: number;
  longitude?: number;
  phone?: string;
  link?: string;
}

export interface Trip {
  from?: string;
  to: string;
  minutes: number;
  who?: string;
  sensor?: string;
}

export interface EventRule {
  match: string;
  flexibility?: Flexibility;
  pickup?: boolean;
  people: string[];
  place?: string;
  latest?: string;
  tell: string[];
  needs?: string;
  flight?: string;
  parcel?: string;
}

export interface Ride {
  name: string;
  wait_minutes: number;
  minutes?: number;
  cost: number;
  phone?: string;
  link?: string;
}

export interface Profile {
  budget: number;
  priority: Priority;
  currency: string;
  answer_minutes: number;
  travel_minutes: number;
  places: Place[];
  trips: Trip[];
  rules: EventRule[];
  rides: Ride[];
}

export interface Constraints {
  profile: Profile;
  contacts: { name: string; fallback_approved: boolean }[];
  people: string[];
}
