import { useEffect, useRef } from 'preact/hooks';
import { Section } from '../../components/Page';
import type { Plan } from '../../kept/types';
import { PlanView } from '../../ledger/PlanView';
import { planToShow } from '../../recovery/shown-plan';
import { capitalised } from '../../text/words';

const replaced = ({ actions }: Plan) => actions.every(({ status }) => status === 'stale');

/** Oldest first, so that a plan which Kept adds never slides an Approve under a finger. */
export function Plans({ plans }: { plans: Plan[] }) {
  const shown = plans.filter((plan, index) => index === 0 || !replaced(plan)).reverse();
  if (shown.length === 0) return null;
  return (
    <Section title="The plan" lead="Each step is approved or declined by itself.">
      <div class="stack-loose">
        {shown.map((plan) => (
          <OnePlan key={plan.plan_id} plan={plan} />
        ))}
      </div>
    </Section>
  );
}

function OnePlan({ plan }: { plan: Plan }) {
  const element = useRef<HTMLDivElement>(null);
  const wanted = planToShow.value === plan.plan_id;
  useEffect(() => {
    if (!wanted) return;
    element.current?.focus({ preventScroll: true });
    element.current?.scrollIntoView();
    planToShow.value = undefined;
  }, [wanted]);
  return (
    <div class="stack-tight" ref={element} tabIndex={-1}>
      <p class="small soft">
        <strong>{capitalised(plan.task)}</strong> · asked by {plan.proposed_by}
      </p>
      <PlanView brief id={plan.plan_id} initial={plan} />
    </div>
  );
}
