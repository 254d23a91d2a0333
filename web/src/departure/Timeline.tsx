import './Timeline.css';
import { Icon } from '../components/Icon';
import type { Outlook, Today } from '../kept/departure-types';
import { later, spokenApart, spokenSpan } from './clock';
import { nameOf } from './outlook';
import { layOut, type Span } from './timeline-layout';

const remarks = { task: '', block: '', conflict: "Won't fit", unreported: 'Not reported' };

interface Props {
  plan: Outlook | Today;
  label?: string;
  /** Minutes into the plan, to mark as now. */
  now?: number;
  unreported?: string[];
}

/** Time runs down the page, so that the words still fit on a phone. */
export function Timeline({ plan, label = 'Timeline', now, unreported = [] }: Props) {
  const { lanes, ticks, deadline, length } = layOut(plan, unreported);
  const remPerMinute = Math.min(1.05, Math.max(0.55, 42 / length));
  const showsNow = now !== undefined && now >= 0 && now <= length;
  const marks = [Math.max(deadline, 0), ...(showsNow ? [now] : [])];
  const isClear = (tick: number) => marks.every((at) => Math.abs(at - tick) * remPerMinute > 1.3);
  // A preview does not say whether anyone leaves.
  const ending = 'stays_in' in plan && !plan.stays_in ? 'Leave' : 'By';
  const isLastLeaving = !('endsEarly' in plan && plan.endsEarly);
  const kinds = new Set(lanes.flatMap(({ spans }) => spans.map(({ kind }) => kind)));

  return (
    <div class="timeline" role="group" aria-label={label} tabIndex={0}>
      <div
        class="timeline-lanes"
        style={{ '--minute': `${String(remPerMinute)}rem`, '--length': length }}
      >
        <div class="timeline-rules">
          {ticks.filter(isClear).map((tick) => (
            <p key={tick} class="timeline-rule" style={{ '--at': tick }} aria-hidden="true">
              <span>{spokenApart(later(plan.routine.now, tick)).figures}</span>
            </p>
          ))}
          <p class="timeline-rule timeline-deadline" style={{ '--at': marks[0] }}>
            <span>
              {isLastLeaving ? ending : 'By'} {spokenApart(plan.routine.deadline).figures}
            </span>
          </p>
          {showsNow && Math.abs(now - deadline) * remPerMinute > 1.3 && (
            <p class="timeline-rule timeline-now" style={{ '--at': now }}>
              <span>Now</span>
            </p>
          )}
        </div>
        {lanes.map(({ resource, shared, spans, leaves }) => {
          const name = resource === undefined ? 'Anyone' : nameOf(resource);
          return (
            <div key={resource} class={shared ? 'lane lane-shared' : 'lane'}>
              <p class="lane-name">{name}</p>
              {leaves && (
                <p class="lane-leaves" style={{ '--at': leaves.offset }}>
                  {ending} {spokenApart(leaves.at).figures}
                </p>
              )}
              <ol aria-label={name}>
                {spans.map((span, index) => (
                  <SpanView key={index} span={span} rem={span.minutes * remPerMinute} />
                ))}
              </ol>
            </div>
          );
        })}
      </div>
      {(kinds.has('conflict') || kinds.has('unreported')) && (
        <p class="timeline-key small soft" aria-hidden="true">
          {kinds.has('conflict') && <span class="span-conflict">These can't all fit</span>}
          {kinds.has('unreported') && <span class="span-unreported">Not reported</span>}
        </p>
      )}
    </div>
  );
}

function SpanView({ span, rem }: { span: Span; rem: number }) {
  const title = span.users.length > 0 ? span.users.map(nameOf).join(', ') : span.title;
  const times = spokenSpan(span.start, span.end);
  return (
    <li
      class={`span span-${span.kind}${rem < 2.2 ? ' span-short' : ''}`}
      style={{ '--at': span.offset, '--minutes': span.minutes }}
      title={`${span.title}, ${times}`}
    >
      <strong>
        {span.kind === 'conflict' && <Icon name="alert" />}
        {title}
      </strong>{' '}
      <span class={rem < 2.5 ? 'unseen' : undefined}>{times}</span>{' '}
      <span class="unseen">{remarks[span.kind]}</span>
    </li>
  );
}
