// The shapes in Kept's tool results. The server's output schemas are the authority.

export type Scope = 'read' | 'report' | 'propose' | 'approve' | 'admin';
export type MemberRole = 'adult' | 'child' | 'screen';
export type FolderRole = 'files' | 'backup';
export type Verdict = 'done-and-proven' | 'done-unverified' | 'failed' | 'declined' | 'running';
export type Route =
  'web' | 'shell' | 'assistant' | 'assistant-confirmed' | 'rule' | 'phone' | 'not-needed';

export type Status =
  | 'proposed'
  | 'approved'
  | 'executing'
  | 'executed'
  | 'verified'
  | 'unverified'
  | 'waiting'
  | 'failed'
  | 'interrupted'
  | 'stale'
  | 'declined';

export type Fields = Record<string, unknown>;

export interface EntryPage {
  entries: Fields[];
  entries_total: number;
  next_cursor?: string;
}

export interface Problem {
  path: string;
  reason: string;
}

/** A step's evidence or an action's preview: its kind's facts, and a first page of entries. */
export interface Findings extends Partial<EntryPage>, Fields {
  notes?: string[];
  /** The first few. `problems_cursor` leads to them all, where Kept holds a full list. */
  problems?: Problem[];
  problems_cursor?: string;
}

export interface Action {
  action_id: string;
  action: string;
  summary: string;
  status: Status;
  preview: Findings;
  expires_at: string;
  note?: string;
  rule?: string;
  receipt_id?: string;
}

export interface Plan {
  plan_id: string;
  task: string;
  proposed_by: string;
  proposed_at: string;
  actions: Action[];
}

export interface Step {
  step: number;
  action: string;
  action_id?: string;
  status: Status;
  ok: boolean;
  verified: boolean;
  summary: string;
  evidence: Findings;
  not_proven: string[];
  can_undo: boolean;
  can_finish: boolean;
}

export interface Progress {
  done: number;
  total: number;
  message: string;
}

export interface Receipt {
  receipt_id: string;
  plan_id?: string;
  task: string;
  verdict: Verdict;
  speech: string;
  duration_ms: number;
  started_at: string;
  recorded_at?: string;
  entry: 'run' | 'check' | 'recovery' | 'decline' | 'refusal';
  requested_by: string;
  /** "rules", or "model (NAME)". */
  planner?: string;
  approval?: { route: Route; by: string; rule?: string };
  steps: Step[];
  demo: boolean;
  proof?: { seq: number; digest: string; key_id: string };
  tampered?: boolean;
  progress?: Progress;
}

export interface Folder {
  folder_id: string;
  name: string;
  path: string;
  role: FolderRole;
  available: boolean;
}

export interface Household {
  demo: boolean;
  you: { name: string; role: MemberRole; scopes: Scope[] };
  folders: Folder[];
}

export interface FolderListing {
  path: string;
  parent?: string;
  folders: { name: string; path: string }[];
}

export interface Member {
  member_id: string;
  name: string;
  role: MemberRole;
  owner: boolean;
}

export interface Credential {
  credential_id: string;
  name: string;
  kind: 'token' | 'browser' | 'link';
  member: string;
  scopes: Scope[];
  has_pin: boolean;
  cost_cap_cents?: number;
  created_at: string;
  current: boolean;
}

export interface Rule {
  rule_id: string;
  summary: string;
  made_by: string;
  made_at: string;
}

export interface Access {
  members: Member[];
  credentials: Credential[];
  rules: Rule[];
  web_hosts: string[];
}

export interface ChainCheck {
  ok: boolean;
  entries: number;
  problems: string[];
}

export interface StepRequest {
  action: string;
  args: Fields;
}

export interface Task {
  task: string;
  steps?: StepRequest[];
  every?: 'night' | 'week';
}

export interface Module {
  module: string;
  title: string;
  kind: 'core' | 'skill' | 'service';
  tools: string[];
  offline: boolean;
  can_switch: boolean;
  health: 'ok' | 'simulated' | 'not_set_up' | 'failing' | 'offline';
  detail: string;
}

export interface LoggedCall {
  id: number;
  at: string;
  tool: string;
  by: string;
  ok: boolean;
  duration_ms: number;
  arguments: string;
  result: string;
  truncated: boolean;
}
