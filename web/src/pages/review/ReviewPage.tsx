import { useRef } from 'preact/hooks';
import { Empty, Page, Pending } from '../../components/Page';
import { role, waitingPlans } from '../../kept/household';
import type { Plan } from '../../kept/types';
import { PlanView } from '../../ledger/PlanView';
import { toJams } from '../../shell/router';
import { Siblings } from '../../shell/Siblings';

export function ReviewPage({ item }: { item?: string }) {
  if (item) {
    return (
      <Page
        title="Review"
        back={role.value === 'adult' ? { href: '#/review', label: 'Everything waiting' } : toJams}
      >
        <PlanView id={item} />
      </Page>
    );
  }
  return (
    <Page title="Review" lead="Anything that moves or changes your things waits here for a yes.">
      <Siblings />
      <Waiting />
    </Page>
  );
}

function Waiting() {
  // A decided plan keeps its place, so that no other Approve slides under a finger.
  const seen = useRef(new Map<string, Plan>()).current;
  const waiting = waitingPlans.data.value;
  if (!waiting) return <Pending live={waitingPlans} />;
  for (const plan of waiting) seen.set(plan.plan_id, plan);

  if (seen.size === 0) {
    return (
      <Empty icon="review" title="Nothing is waiting">
        <p>
          When you or an assistant asks for something like a tidy-up, you'll see every change here
          before it happens.
        </p>
      </Empty>
    );
  }
  return (
    <div class="stack-loose">
      {[...seen.values()].map((plan) => (
        <PlanView key={plan.plan_id} id={plan.plan_id} initial={plan} />
      ))}
    </div>
  );
}
