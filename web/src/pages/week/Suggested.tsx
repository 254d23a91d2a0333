import { useRef } from 'preact/hooks';
import { Section } from '../../components/Page';
import { can, household, waitingPlans } from '../../kept/household';
import type { Action, Plan } from '../../kept/types';
import { PlanView } from '../../ledger/PlanView';

// A request for cover is offered where its run is shown.
const isOfTheWeek = ({ action, preview, status }: Action) =>
  status === 'proposed' &&
  (action === 'week_change' || (action === 'message' && preview.purpose !== 'ask'));

/** What Kept or someone else has proposed, such as standing a helper down. */
export function Suggested() {
  const you = household.data.value?.you.name;
  const seen = useRef(new Map<string, Plan>()).current;
  // A plan stays once it is decided, as a text has still to be sent by hand.
  for (const plan of waitingPlans.data.value ?? [])
    if (plan.proposed_by !== you && plan.actions.some(isOfTheWeek)) seen.set(plan.plan_id, plan);
  if (seen.size === 0 || !can('approve')) return null;
  return (
    <Section title="For you to approve">
      {[...seen].map(([id, plan]) => (
        <PlanView brief key={id} id={id} initial={plan} />
      ))}
    </Section>
  );
}
