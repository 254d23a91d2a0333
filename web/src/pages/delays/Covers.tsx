import { Button } from '../../components/Button';
import { Failure, Tag, type Tone } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { can } from '../../kept/household';
import type { Context, Cover } from '../../kept/recovery-types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { clockNear } from '../../text/times';

const standings: Record<Cover['status'], { label: string; tone: Tone }> = {
  asked: { label: 'Not covered yet', tone: 'caution' },
  covered: { label: 'Covered', tone: 'good' },
  uncovered: { label: 'Not covered', tone: 'bad' },
  collected: { label: 'Collected', tone: 'good' },
};

const answers: Record<Cover['asks'][number]['answer'], string> = {
  none: 'asked, no answer',
  yes: 'said yes',
  no: "can't",
};

/** Silence is never a yes, and a yes is not a handover: only a report says "collected". */
export function Covers({ context: { covers, date } }: { context: Context }) {
  const request = useRequest();
  if (covers.length === 0) return null;
  const collected = ({ event_id }: Cover) =>
    request.send(() => call('report_outcome', { outcome: 'collected', event_id }));
  return (
    <Section title="Who has confirmed">
      <Rows>
        {covers.map((cover) => (
          <Row
            key={cover.event_id}
            icon="person"
            title={`${cover.title}, ${clockNear(cover.due_at, date)}`}
            tags={<Tag tone={standings[cover.status].tone}>{standings[cover.status].label}</Tag>}
            detail={
              <>
                <p aria-live="polite">{cover.summary}</p>
                <ul>
                  {cover.asks.map(({ action_id, contact, answer, via }) => (
                    <li key={action_id}>
                      <strong>{contact}:</strong> {answers[answer]}
                      {answer !== 'none' && via && ` (${via})`}
                    </li>
                  ))}
                </ul>
              </>
            }
          >
            {cover.status !== 'collected' && can('approve') && (
              <Button
                small
                icon="check"
                label={`Collected: ${cover.title}`}
                unavailable={request.busy}
                onClick={() => collected(cover)}
              >
                Collected
              </Button>
            )}
          </Row>
        ))}
      </Rows>
      <Failure text={request.failure} />
    </Section>
  );
}
