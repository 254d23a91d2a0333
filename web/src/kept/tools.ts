// Every MCP tool that the app calls, and the one function that calls them.
import { ProtocolError } from '@modelcontextprotocol/client';
import { exchange, session } from './connection';
import type * as departure from './departure-types';
import { NotSent, Refused, Unanswered } from './failures';
import { httpStatus } from './mcp-session';
import type * as kept from './types';

export interface ActionRef {
  plan_id: string;
  action_id: string;
}
type NoArguments = Record<string, never>;

/** Steps that ran at once give a receipt, steps that wait give a plan, and a task may have both. */
export type TaskResult = Partial<kept.Receipt & kept.Plan & { speech: string }>;

interface Tools {
  run_task: (args: { task: string; steps?: kept.StepRequest[] }) => TaskResult;
  execute_approved_action: (args: ActionRef & { approved: boolean }) => kept.Plan;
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
