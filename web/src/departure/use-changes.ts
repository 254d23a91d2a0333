import { useState } from 'preact/hooks';
import type { Changes, WeekChanges } from '../kept/departure-types';
import { Refused } from '../kept/failures';
import { hasPlan, type TaskResult } from '../kept/results';
import { type ActionRef, call } from '../kept/tools';
import type { Plan } from '../kept/types';
import { useRequest } from '../kept/use-request';

/** What the last request came to. `undo` is there while it can be taken back. */
interface Outcome {
  text: string;
  undo?: ActionRef;
}

export type Changer = ReturnType<typeof useChanges>;

/** Sends changes. Kept decides which apply at once and which become a draft that waits. */
export function useChanges() {
  const request = useRequest();
  const [draft, setDraft] = useState<Plan>();
  const [outcome, setOutcome] = useState<Outcome>();

  function take(result: TaskResult): void {
    const { plan_id, receipt_id, verdict, speech } = result;
    const action = result.actions?.[0];
    if (verdict === 'failed') throw new Refused(speech);
    if (hasPlan(result) && action?.status === 'proposed') {
      setOutcome(undefined);
      setDraft(result);
    } else if (receipt_id && plan_id && action) {
      setOutcome({ text: action.summary, undo: { plan_id, action_id: action.action_id } });
    } else {
      setOutcome({ text: speech });
    }
  }

  const update = (changes: Changes) => call('draft_update', { changes }).then(take);
  const updateWeek = (changes: WeekChanges) => call('draft_routine', changes).then(take);

  async function undo(ref: ActionRef) {
    const result = await call('undo_action', ref);
    take(result);
    if (result.receipt_id) setOutcome({ text: 'Undone.' });
  }

  return {
    busy: request.busy,
    failure: request.failure,
    draft,
    outcome,
    /** These two reject, for a form that shows its own failure. */
    update,
    updateWeek,
    send: (changes: Changes) => request.send(() => update(changes)),
    sendWeek: (changes: WeekChanges) => request.send(() => updateWeek(changes)),
    undo: (ref: ActionRef) => request.send(() => undo(ref)),
    review: setDraft,
    closeDraft: () => setDraft(undefined),
    dismiss() {
      setOutcome(undefined);
      request.clear();
    },
  };
}
