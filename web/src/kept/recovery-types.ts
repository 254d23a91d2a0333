// Names for the shapes in the recovery tools. Clock times are the household's own, as HH:MM.
import type { Args, ItemOf, Result } from './schema';

export type Report = Args<'prepare_recovery_context'>;
export type DisruptionKind = NonNullable<Report['kind']>;
export type Offer = ItemOf<Report['offers']>;

export type Context = Result<'prepare_recovery_context'>;
export type Priority = Context['priority'];
export type Impact = Context['impact'];
export type ImpactNode = ItemOf<Impact['nodes']>;
export type ImpactEdge = ItemOf<Impact['edges']>;
export type RecoveryOption = ItemOf<Context['options']>;
export type Cover = ItemOf<Context['covers']>;

export type Scenario = Args<'set_demo_scenario'>['scenario'];
export type Mishap = NonNullable<Args<'set_demo_scenario'>['fault']>;

export type Calendar = ItemOf<Result<'get_calendar_events'>['calendars']>;
export type CalendarEvent = ItemOf<Context['events']>;
export type Flexibility = CalendarEvent['flexibility'];
export type EventDraft = Args<'draft_event'>;

export type Constraints = Result<'get_user_constraints'>;
export type Profile = NonNullable<Constraints['profile']>;
export type Place = ItemOf<Profile['places']>;
export type Trip = ItemOf<Profile['trips']>;
export type EventRule = ItemOf<Profile['rules']>;
export type Ride = ItemOf<Profile['rides']>;
