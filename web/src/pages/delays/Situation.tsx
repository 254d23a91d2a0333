import '../../components/verdict.css';
import { Button } from '../../components/Button';
import { Failure, Tag } from '../../components/Notice';
import { useTaps } from '../../components/use-taps';
import { connectionState } from '../../kept/connection';
import { can } from '../../kept/household';
import type { Context } from '../../kept/recovery-types';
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
  const { tap, failure } = useTaps();
  const { disruption, disruptions } = context;
  if (!disruption) return null;
  const several = disruptions.length > 1;
  const { tone, label } = standingOf(context);
  return (
    <section class={`verdict card tone-${tone}`} aria-label="How it stands">
      <div class="padded stack-tight">
        <p class="cluster">
          <span class="eyebrow">{label}</span>
          {context.simulated && <Tag tone="caution">Simulated</Tag>}
        </p>
        <h2>{several ? `${count(disruptions.length, 'delay')} at once` : disruption.summary}</h2>
        <p aria-live="polite">{context.speech}</p>
        {disruptions.map(({ kind, who, summary, source, age_minutes: minutes }) => (
          <div key={kind + summary} class="situation-source">
            <p class="small soft">
              {several && <strong>{summary} </strong>}
              From: {source}, {age(minutes)}
            </p>
            {can('report') && (
              <Button
                label={several ? `It's over: ${summary}` : undefined}
                {...tap(summary, () => report({ clear: true, kind, who: who || undefined }))}
              >
                It's over
              </Button>
            )}
          </div>
        ))}
        <Failure text={failure} />
      </div>
      {can('report') && <Limits context={context} report={report} />}
    </section>
  );
}
