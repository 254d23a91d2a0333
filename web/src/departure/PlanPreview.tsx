import { Notice } from '../components/Notice';
import type { Outlook } from '../kept/departure-types';
import { standingOf, titleAndDoer } from './outlook';
import { Timeline } from './Timeline';

/** A plan that isn't in force: a routine about to be saved, or a what-if. */
export function PlanPreview({ plan }: { plan: Outlook }) {
  return (
    <div class="stack">
      <Notice tone={standingOf(plan).tone}>
        <p>
          <strong>{plan.headline}</strong> {plan.explanation}
        </p>
        <LeftOut plan={plan} />
      </Notice>
      <Timeline plan={plan} />
    </div>
  );
}

export function LeftOut({ plan: { left_out, routine } }: { plan: Outlook }) {
  if (left_out.length === 0) return null;
  const titles = left_out.map((id) => titleAndDoer(routine, id));
  return <p class="small soft">No time for: {titles.join(', ')}.</p>;
}
