import { useRef, useState } from 'preact/hooks';
import type { Changes, Today, WeekChanges } from '../kept/departure-types';
import { Refused } from '../kept/failures';
import { can } from '../kept/household';
import { hasPlan, type TaskResult } from '../kept/results';
import { type ActionRef, call } from '../kept/tools';
import type { Plan } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { decideDraft } from './decide-draft';
import { occasionOf } from './outlook';

/** What the last request came to. `undo` is there while it can be taken back. */
interface Outcome {
  text: string;
  undo?: ActionRef;
}

/** Gives the changes to preview once a draft is out of date, or nothing if none is needed now. */
type Again = () => Promise<Changes | undefined>;

interface Drafted {
  plan: Plan;
  /** Only for a draft that was made here, as a plan does not say what was asked for. */
  redraft?: () => Promise<TaskResult | undefined>;
  reworked?: boolean;
}

export type Changer = ReturnType<typeof useChanges>;

/** Sends changes to `today`. Kept decides which apply at once and which wait as a draft. */
export function useChanges(today?: Today) {
  const request = useRequest();
  const [drafted, setDrafted] = useState<Drafted>();
  const [outcome, setOutcome] = useState<Outcome>();
  const shown = useRef(drafted);
  shown.current = drafted;

  function take(result: TaskResult, how?: Omit<Drafted, 'plan'>): void {
    const { plan_id, receipt_id, verdict, speech } = result;
    const action = result.actions?.[0];
    if (verdict === 'failed') throw new Refused(speech);
    if (hasPlan(result) && action?.status === 'proposed') {
      setOutcome(undefined);
      setDrafted({ plan: result, ...how });
    } else if (receipt_id && plan_id && action) {
      setOutcome({ text: action.summary, undo: { plan_id, action_id: action.action_id } });
    } else {
      setOutcome({ text: speech });
    }
  }

  const draftOf = (changes: Changes) =>
    call('draft_update', { changes: { ...(today && occasionOf(today)), ...changes } });

  async function update(changes: Changes, again: Again = async () => changes) {
    const redraft = () => again().then((fresh) => fresh && draftOf(fresh));
    take(await draftOf(changes), { redraft });
  }

  const updateWeek = (changes: WeekChanges) => call('draft_routine', changes).then(take);

  /** The tap is the yes, unless the plan would then not fit, which is worth seeing first. */
  async function apply(changes: Changes) {
    const result = await draftOf(changes);
    const action = result.actions?.[0];
    const harmless = result.after.status !== 'INFEASIBLE';
    if (!hasPlan(result) || action?.status !== 'proposed' || !can('approve') || !harmless)
      return take(result, { redraft: () => draftOf(changes) });
    const ref = { plan_id: result.plan_id, action_id: action.action_id };
    await decideDraft(ref, true);
    setOutcome({ text: action.summary, undo: ref });
  }

  async function rework({ redraft }: Drafted) {
    const stale = shown.current;
    const isStillShown = () => shown.current === stale;
    try {
      const result = await redraft?.();
      if (!isStillShown()) return;
      setDrafted(undefined);
      if (result) take(result, { redraft, reworked: true });
      else setOutcome({ text: 'The plan changed, and that way out is no longer needed.' });
    } catch (failure) {
      if (isStillShown()) setDrafted(undefined);
      throw failure;
    }
  }

  async function undo(ref: ActionRef) {
    const result = await call('undo_action', ref);
    take(result);
    if (result.receipt_id) setOutcome({ text: 'Undone.' });
  }

  return {
    busy: request.busy,
    failure: request.failure,
    draft: drafted?.plan,
    reworked: drafted?.reworked,
    rework: drafted?.redraft && (() => request.send(() => rework(drafted))),
    outcome,
    /** These two reject, for a form that shows its own failure. */
    update,
    updateWeek,
    send: (changes: Changes, again?: Again) => request.send(() => update(changes, again)),
    sendWeek: (changes: WeekChanges) => request.send(() => updateWeek(changes)),
    apply: (changes: Changes) => request.send(() => apply(changes)),
    undo: (ref: ActionRef) => request.send(() => undo(ref)),
    review: (plan: Plan) => setDrafted({ plan }),
    closeDraft: () => setDrafted(undefined),
    dismiss() {
      setOutcome(undefined);
      request.clear();
    },
  };
}
