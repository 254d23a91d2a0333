import { Name } from '../../components/Name';
import { Tag, type Tone } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Rows } from '../../components/Rows';
import { can } from '../../kept/household';
import type { Context, Cover } from '../../kept/recovery-types';
import { Asks } from '../../recovery/Asks';
import { Collected, NotCollected } from '../../recovery/Collected';
import { clockNear, onTheClock } from '../../text/times';

const standings: Record<Cover['status'], { label: string; tone: Tone }> = {
  asked: { label: 'Not covered yet', tone: 'caution' },
  covered: { label: 'Covered', tone: 'good' },
  uncovered: { label: 'Not covered', tone: 'bad' },
  collected: { label: 'Collected', tone: 'good' },
};

/** Silence is never a yes, and a yes is not a handover: only a report says "collected". */
export function Covers({ context: { covers, date } }: { context: Context }) {
  if (covers.length === 0) return null;
  return (
    <Section title="Who has confirmed">
      <Rows>
        {covers.map(({ event_id: runId, title, due_at: due, status, summary, asks, collected }) => (
          <li key={runId} class="cover stack-tight">
            <div class="cluster">
              <strong>
                <Name text={`${title}, ${clockNear(due, date)}`} />
              </strong>
              <Tag tone={standings[status].tone}>{standings[status].label}</Tag>
              {status !== 'collected' && can('approve') && onTheClock(due).date <= date && (
                <Collected runId={runId} title={title} due={due} />
              )}
              {collected && can('approve') && <NotCollected report={collected} title={title} />}
            </div>
            <p class="small soft" aria-live="polite">
              {summary}
            </p>
            <Asks runId={runId} asks={asks} settled={status === 'collected'} />
          </li>
        ))}
      </Rows>
    </Section>
  );
}
