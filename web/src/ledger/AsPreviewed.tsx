import { useLive } from '../kept/live';
import { kindOf } from '../kinds';
import { Facts } from '../kinds/facts';
import { readPlan } from './read-plan';

/** What was shown to the person who decided. It comes from the plan, not the signed receipt. */
export function AsPreviewed({ planId, actionId }: { planId: string; actionId?: string }) {
  const plan = useLive('plans', () => readPlan(planId)).data.value;
  const action = plan?.actions.find(({ action_id }) => action_id === actionId);
  const preview = action && kindOf(action.action).preview(new Facts(action.preview));
  if (!preview) return null;
  return (
    <div class="stack-tight">
      <p class="eyebrow">As it was previewed</p>
      {preview}
    </div>
  );
}
