// Names for the shapes in the jam tools, and the shapes of the jam routes, which have no schema.
// Times in a jam are seconds from its start.
import type { Args, ItemOf, Result } from '../kept/schema';

type Summary = Omit<Result<'session_summary'>, 'speech'>;

export type Jam = Omit<Result<'start_session'>, 'speech'>;
export type Fixture = NonNullable<Args<'start_session'>['fixture']>;
export type Explanation = Result<'explain_near_miss'>;
export type NearMiss = ItemOf<Summary['near_misses']>;
/** Anything that Kept offers: a near-miss, a guess, or a passage that someone picked. */
export type Idea = Pick<NearMiss, 'id' | 'kind' | 'approach' | 'peak' | 'abandon'> &
  Partial<Pick<NearMiss, 'safe_loop' | 'graph'>>;
export type Take = ItemOf<Summary['takes']>;
export type Search = Args<'search_jams'>;
export type Found = ItemOf<Result<'search_jams'>['results']>;
export type Listening = Result<'listen_to_keyboard'>['listening'];
export type Graph = NearMiss['graph'];
export type GraphNode = ItemOf<Graph['nodes']>;
export type Curve = Exclude<keyof GraphNode, 'id' | 'label' | 'at'>;
export type Cue = Result<'resume_near_miss'>['cue'];
export type Span = Pick<Cue, 'from' | 'to'>;
export type SeedFormat = Args<'export_seed'>['format'];
export type PlayedNote = Required<ItemOf<Args<'ingest_timeline'>['notes']>>;
export type Control = ItemOf<Args<'ingest_timeline'>['controls']>;

export type DrawnNote = [start: number, end: number, pitch: number];

export interface JamView extends Summary {
  /** Seconds between the points of `curves` and `levels`. */
  step: number;
  curves: Record<Curve, number[]>;
  levels: number[];
  notes?: DrawnNote[];
}

export interface Library {
  jams: Jam[];
  fixtures: { fixture: Fixture; title: string }[];
  cue?: Cue;
  listening: Listening;
  retention_days: number;
}
