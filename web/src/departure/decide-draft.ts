import { Refused } from '../kept/failures';
import { type ActionRef, call } from '../kept/tools';

/** Decides a draft's one action, and throws when it did not take. */
export async function decideDraft(ref: ActionRef, approved: boolean): Promise<void> {
  const [decided] = (await call('execute_approved_action', { ...ref, approved })).actions;
  if (decided?.status === 'failed' || decided?.status === 'stale')
    throw new Refused(decided.note ?? "That wasn't saved. Its receipt says why.");
}
