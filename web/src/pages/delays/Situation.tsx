import '../../components/verdict.css';
import { Button } from '../../components/Button';
import { Failure, Tag } from '../../components/Notice';
import { connectionState } from '../../kept/connection';
import { can } from '../../kept/household';
import type { Context } from '../../kept/recovery-types';
import { useRequest } from '../../kept/use-request';
import { age, count } from '../../text/quantities';
import { Limits } from './Limits';
import type { PartProps } from './use-recovery';

function standingOf({ impact, blockers }: Context) {
  const atRisk = impact.nodes.filter(({ kind }) => kind === 'commitment').length;
  if (connectionState.value !== 'connected') return { tone: 'quiet', label: 'Not live' };
  if (atRisk > 0) return { tone: 'caution', label: `${count(atRisk, 'thing')} affected` };
  if (blockers.some(({ service }) => service === 'calendar'))
    return { tone: 'caution', label: "Can't be sure" };
  return { tone: 'good', label: 'Nothing breaks' };
}

/** What happened, what it comes to, and the limits that any way out must keep to. */
export function Situation({ context, report }: PartProps) {
  const ending = useRequest();
  const { disruption } = context;
  if (!disruption) return null;
  const { tone, label } = standingOf(context);
  return (
    <section class={`verdict card tone-${tone}`} aria-label="How it stands">
      <div class="padded stack-tight">
        <p class="cluster">
          <span class="eyebrow">{label}</span>
          {context.simulated && <Tag tone="caution">Simulated</Tag>}
        </p>
        <h2>{disruption.summary}</h2>
        <p aria-live="polite">{context.speech}</p>
        <div class="situation-source">
          <p class="small soft">
            From: {disruption.source}, {age(disruption.age_minutes)}
          </p>
          {can('report') && (
            <Button
              small
              busy={ending.busy}
              onClick={() => ending.send(() => report({ clear: true }))}
            >
              It's over
            </Button>
          )}
        </div>
        <Failure text={ending.failure} />
      </div>
      {can('report') && <Limits context={context} report={report} />}
    </section>
  );
}
