// Changes that are drafted, approved and undone without leaving the page. ChangeDock shows them.
import { signal } from '@preact/signals';
import { Refused } from '../kept/failures';
import { type ActionRef, call } from '../kept/tools';
import type { Action } from '../kept/types';
import { readPlan } from '../ledger/read-plan';

export type Change = Action & ActionRef;

/** What a drafting tool answers. With nothing to approve, it has only words. */
interface Drafted {
  plan_id?: string;
  actions?: Action[];
  speech: string;
}

interface Outcome {
  changes: Change[];
  /** Said in place of what the changes say of themselves. */
  words?: string;
  /** What Undo takes back. */
  undoable: ActionRef[];
}

export const previewed = signal<{ changes: Change[]; isUndo?: boolean } | undefined>(undefined);
export const latest = signal<Outcome | undefined>(undefined);

export const refOf = ({ plan_id, action_id }: ActionRef): ActionRef => ({ plan_id, action_id });

export const hasFailed = ({ status }: Action) =>
  status === 'failed' || status === 'stale' || status === 'interrupted';

const proposedIn = ({ plan_id, actions = [] }: Drafted): Change[] =>
  actions.flatMap((action) =>
    plan_id && action.status === 'proposed' ? { ...action, plan_id } : [],
  );

export async function decide(change: Change, approved: boolean): Promise<Change> {
  const { actions } = await call('execute_approved_action', { ...refOf(change), approved });
  return { ...change, ...actions.find(({ action_id }) => action_id === change.action_id) };
}

export async function asItIsNow(change: Change): Promise<Change> {
  const { actions } = await readPlan(change.plan_id);
  return { ...change, ...actions.find(({ action_id }) => action_id === change.action_id) };
}

export function announce(changes: Change[], isUndo = false): void {
  latest.value = isUndo
    ? { changes, words: changes[0]?.action === 'message' ? undefined : 'Undone.', undoable: [] }
    : { changes, undoable: changes };
}

export function tell(words: string, undoable: ActionRef[] = []): void {
  latest.value = { changes: [], words, undoable };
}

/** Shows exactly what would happen, and waits for a yes. */
export function preview(drafted: Drafted, isUndo = false): void {
  const changes = proposedIn(drafted);
  if (changes.length === 0) tell(drafted.speech);
  else previewed.value = { changes, isUndo };
}

async function settle(changes: Change[], isUndo: boolean): Promise<void> {
  if (changes.some(({ action }) => action === 'message')) {
    previewed.value = { changes, isUndo };
    return;
  }
  const done = [];
  for (const change of changes) done.push(await decide(change, true));
  const failed = done.find(hasFailed);
  if (failed) throw new Refused(failed.note ?? "That didn't work. Its receipt says why.");
  announce(done, isUndo);
}

/** For a button that says all that will happen, so the tap is the approval. Never of a message. */
export const apply = (drafted: Drafted) => settle(proposedIn(drafted), false);

export async function undo(targets: ActionRef[]): Promise<void> {
  const changes = [];
  for (const target of targets)
    changes.push(...proposedIn(await call('undo_action', refOf(target))));
  await settle(changes, true);
}
