// The shapes in the jam tools' results and routes. Times in a jam are seconds from its start.

export type Stage = 'approach' | 'peak' | 'abandon' | 'safe_loop';
export type Curve = 'novelty' | 'repetition' | 'commitment';
export type SeedFormat = 'wav' | 'midi';

export interface Jam {
  jam_id: string;
  name: string;
  kind: 'empty' | 'audio' | 'midi' | 'frames';
  state: 'recording' | 'stopped' | 'expired';
  duration: number;
  created_at: string;
  made_by: string;
  simulated: boolean;
  warning?: string;
  expires_at?: string;
}

export interface GraphNode extends Record<Curve, number> {
  id: Stage;
  label: string;
  at: number;
}

export interface NearMiss extends Record<Stage, number> {
  id: string;
  score: number;
  /** The address of a resource that holds its sound. */
  clip: string;
  graph: { nodes: GraphNode[]; edges: { from: Stage; to: Stage; why: string }[] };
}

export interface Span {
  from: number;
  to: number;
}

export interface Cue extends Span {
  cue_id: string;
  jam_id: string;
}

interface Marker {
  t: number;
  kind: 'capture' | 'export';
}

interface Moment extends Span {
  name: string;
  download_url: string;
}

export type DrawnNote = [start: number, end: number, pitch: number];

export interface JamView extends Jam {
  /** Seconds between the points of `curves` and `levels`. */
  step: number;
  curves: Record<Curve, number[]>;
  levels: number[];
  notes?: DrawnNote[];
  near_misses: NearMiss[];
  markers: Marker[];
  moments: Moment[];
}

export interface Library {
  jams: Jam[];
  fixtures: { fixture: string; title: string }[];
  cue?: Cue;
  retention_days: number;
}

export interface Explanation {
  explanation: string;
  changes: { aspect: string; was: string; became: string }[];
  worded_by: 'rules' | 'model';
}

export interface PlayedNote {
  start: number;
  duration: number;
  pitch: number;
  velocity: number;
  channel: number;
}

/** A MIDI message that is not a note: a pedal, a program or a bend. */
export interface Control {
  at: number;
  status: number;
  first: number;
  second?: number;
}

export interface Outcome {
  speech: string;
  receipt_id?: string;
  plan_id?: string;
  verdict?: string;
}

interface InJam {
  jam_id: string;
}

interface AtNearMiss extends InJam {
  near_miss_id: string;
}

export interface JamTools {
  start_session: (args: { consent: true; fixture?: string }) => Jam;
  ingest_timeline: (
    args: InJam & { notes: PlayedNote[]; controls: Control[]; until: number },
  ) => Jam;
  list_near_misses: (args: InJam) => unknown;
  explain_near_miss: (args: AtNearMiss) => Explanation;
  export_seed: (
    args: (AtNearMiss | (InJam & Span)) & { format?: SeedFormat },
  ) => Outcome & { download_url?: string };
  control_jam: (
    args: InJam & {
      action: 'keep' | 'stop' | 'delete';
      t?: number;
      near_miss_id?: string;
      keep_moments?: boolean;
    },
  ) => Outcome;
  set_jam_retention: (args: { days: number }) => Outcome;
  grant_recordings: (args: Record<string, never>) => { folder: string };
}
