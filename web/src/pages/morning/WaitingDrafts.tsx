import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import type { PartProps } from '../../departure/part';
import { waitingPlans } from '../../kept/household';

/** Changes to the morning that someone asked for, perhaps on another screen. */
export function WaitingDrafts({ today, changer }: PartProps) {
  const drafts = (waitingPlans.data.value ?? []).filter(
    ({ plan_id, proposed_by, actions: [first] }) =>
      first?.action === 'departure_update' &&
      first.status === 'proposed' &&
      // Kept's own offer is of the jobs that the page already lists.
      !(proposed_by === 'Kept' && today.jobs_left.length > 0) &&
      plan_id !== changer.draft?.plan_id,
  );
  return (
    <>
      {drafts.map((plan) => (
        <Notice key={plan.plan_id} tone="caution" icon="clock">
          <p>
            <strong>{plan.proposed_by} is waiting for a yes.</strong> {plan.task}
          </p>
          <div>
            <Button
              small
              label={`See the change: ${plan.task}`}
              onClick={() => changer.review(plan)}
            >
              See the change
            </Button>
          </div>
        </Notice>
      ))}
    </>
  );
}
