// Every MCP tool that the app calls, and the one function that calls them.
import { ProtocolError, type Tool } from '@modelcontextprotocol/client';
import type { JamTools } from '../jam/types';
import { exchange, session } from './connection';
import type * as departure from './departure-types';
import { NotSent, Refused, Unanswered } from './failures';
import { httpStatus } from './mcp-session';
import type * as recovery from './recovery-types';
import type { Preferences, SavedPreferences, Span, Summary } from './today-types';
import type * as kept from './types';

export interface ActionRef {
  plan_id: string;
  action_id: string;
}
type NoArguments = Record<string, never>;

/** Steps that ran at once give a receipt, steps that wait give a plan, and a task may have both. */
export type TaskResult = Partial<kept.Receipt & kept.Plan & { speech: string }>;

export const hasReceipt = (result: TaskResult): result is kept.Receipt =>
  result.receipt_id !== undefined;
export const hasPlan = (result: TaskResult): result is kept.Plan => result.actions !== undefined;

interface Tools extends JamTools {
  get_today: (args: { view?: Span }) => Summary;
  set_preferences: (args: Partial<Preferences>) => SavedPreferences;
  run_task: (args: kept.Task & { wait_ms?: number }) => TaskResult;
  execute_approved_action: (args: ActionRef & { approved: boolean }) => kept.Plan;
  verify_action_status: (args: ActionRef) => kept.Plan & { speech: string };
  undo_action: (args: ActionRef) => TaskResult;
  finish_action: (args: ActionRef) => TaskResult;
  list_plans: (args: { plan_id?: string }) => { plans: kept.Plan[] };
  get_page: (args: { cursor: string }) => kept.EntryPage;
  get_receipt: (args: { receipt_id: string; wait_ms: number }) => kept.Receipt;
  list_receipts: (args: { limit: number; before?: string }) => {
    receipts: kept.Receipt[];
    next_before?: string;
  };
  check_receipt: (args: { receipt_id: string }) => kept.Receipt;
  stop_work: (args: { receipt_id: string }) => kept.Receipt;
  verify_receipts: (args: NoArguments) => kept.ChainCheck;
  get_household: (args: NoArguments) => kept.Household;
  browse_folders: (args: { path?: string }) => kept.FolderListing;
  grant_folder: (args: { path: string; name?: string; role: kept.FolderRole }) => unknown;
  revoke_folder: (args: { folder_id: string }) => unknown;
  get_access: (args: NoArguments) => kept.Access;
  add_member: (args: { name: string; role: kept.MemberRole }) => kept.Access;
  rename_member: (args: { member_id: string; name: string }) => kept.Access;
  remove_member: (args: { member_id: string }) => kept.Access;
  revoke_credential: (args: { credential_id: string }) => kept.Access;
  set_web_hosts: (args: { hosts: string[] }) => kept.Access;
  create_rule: (args: ActionRef) => kept.Access;
  revoke_rule: (args: { rule_id: string }) => kept.Access;
  read_departure: (args: { now?: string }) => departure.Reading;
  draft_update: (args: { changes: departure.Changes }) => TaskResult;
  recovery_choices: (args: NoArguments) => { choices: departure.RecoveryChoice[] };
  get_routines: (args: NoArguments) => departure.Week;
  draft_routine: (args: departure.WeekChanges) => TaskResult;
  prepare_recovery_context: (args: recovery.Report) => recovery.Context;
  propose_recovery_plan: (args: { option_id: string }) => kept.Plan;
  find_recovery_options: (args: Partial<ActionRef>) => TaskResult;
  get_calendar_events: (args: { days?: number }) => {
    events: recovery.CalendarEvent[];
    calendars: recovery.Calendar[];
  };
  get_travel_status: (args: NoArguments) => { readings: recovery.Reading[] };
  get_delivery_status: (args: NoArguments) => { readings: recovery.Reading[] };
  draft_event: (args: recovery.EventDraft) => kept.Plan;
  report_outcome: (
    args:
      (ActionRef & { outcome: 'done' | 'not_done' }) | { outcome: 'collected'; event_id: string },
  ) => unknown;
  get_user_constraints: (args: NoArguments) => recovery.Constraints;
  set_recovery_profile: (args: { profile: recovery.Profile }) => recovery.Constraints;
  approve_fallbacks: (args: { contacts: string[] }) => unknown;
  get_modules: (args: NoArguments) => { modules: kept.Module[] };
  set_module_offline: (args: { module: string; offline: boolean }) => unknown;
  get_call_log: (args: NoArguments) => { calls: kept.LoggedCall[] };
  clear_call_log: (args: NoArguments) => unknown;
  set_demo_scenario: (args: { scenario: string; fault?: string }) => unknown;
  reset_demo_scenario: (args: NoArguments) => unknown;
}

/** Throws Refused, NotSent or Unanswered. Never queued, and never repeated if it may have run. */
export async function call<Name extends keyof Tools>(
  name: Name,
  args: Parameters<Tools[Name]>[0],
): Promise<ReturnType<Tools[Name]>> {
  const attempt = async () => {
    const client = await session();
    if (!client) throw new NotSent();
    return exchange(client, () => client.callTool({ name, arguments: { ...args } }), isAnswer);
  };
  const result = await attempt()
    .catch((failure: unknown) => {
      // A forgotten session is turned away before anything runs, so this one retry is safe.
      if (httpStatus(failure) === 404) return attempt();
      throw failure;
    })
    .catch((failure: unknown) => {
      throw explain(failure);
    });

  if (result.isError)
    throw new Refused(
      result.content.map((part) => (part.type === 'text' ? part.text : '')).join(' '),
    );
  return result.structuredContent as ReturnType<Tools[Name]>;
}

/** The catalogue, exactly as `tools/list` gives it to whoever is signed in. */
export async function listTools(): Promise<Tool[]> {
  const client = await session();
  if (!client) throw new NotSent();
  return (await exchange(client, () => client.listTools(), isAnswer)).tools;
}

const httpRefusals: Partial<Record<number, string>> = {
  401: "You've been signed out, so nothing was done.",
  413: "That's too long for Kept to take.",
  429: 'Kept is getting too many requests. Wait a moment and try again.',
};

function isAnswer(failure: unknown): boolean {
  return failure instanceof ProtocolError || (httpStatus(failure) ?? 0) in httpRefusals;
}

function explain(failure: unknown): Error {
  if (failure instanceof NotSent) return failure;
  if (failure instanceof ProtocolError) return new Refused(failure.message);
  const refusal = httpRefusals[httpStatus(failure) ?? 0];
  return refusal ? new Refused(refusal) : new Unanswered();
}
