// Names for the shapes in the jam tools, and the shapes of the jam routes, which have no schema.
// Times in a jam are seconds from its start.
import type { Args, ItemOf, Result } from '../kept/schema';

export type Jam = Omit<Result<'start_session'>, 'speech'>;
export type Fixture = NonNullable<Args<'start_session'>['fixture']>;
export type Explanation = Result<'explain_near_miss'>;
export type NearMiss = Explanation['near_miss'];
export type GraphNode = ItemOf<NearMiss['graph']['nodes']>;
export type Curve = Exclude<keyof GraphNode, 'id' | 'label' | 'at'>;
export type Cue = Result<'resume_near_miss'>['cue'];
export type Span = Pick<Cue, 'from' | 'to'>;
export type SeedFormat = Args<'export_seed'>['format'];
export type PlayedNote = Required<ItemOf<Args<'ingest_timeline'>['notes']>>;
export type Control = ItemOf<Args<'ingest_timeline'>['controls']>;

export type DrawnNote = [start: number, end: number, pitch: number];

export interface JamView extends Omit<Result<'session_summary'>, 'speech'> {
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
  retention_days: number;
}
