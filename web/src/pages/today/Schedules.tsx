import { Button } from '../../components/Button';
import { Failure, Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { can } from '../../kept/household';
import type { Schedule } from '../../kept/today-types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { moment } from '../../text/times';
import { joined } from '../../text/words';

export function Schedules({ schedules }: { schedules: Schedule[] }) {
  const request = useRequest();
  if (schedules.length === 0) return null;
  return (
    <Section title="On a schedule">
      <Rows>
        {schedules.map(({ rule_id, summary, next_run: next, last_good: last, problem }) => (
          <Row
            key={rule_id}
            icon="repeat"
            title={summary}
            tags={problem && <Tag tone="bad">Last run failed</Tag>}
            detail={joined(`Next ${moment(next)}`, last && `last good ${moment(last)}`)}
          >
            {can('admin') && (
              <Button
                small
                look="quiet"
                label={`Stop: ${summary}`}
                unavailable={request.busy}
                onClick={() => request.send(() => call('revoke_rule', { rule_id }))}
              >
                Stop
              </Button>
            )}
          </Row>
        ))}
      </Rows>
      <Failure text={request.failure} />
    </Section>
  );
}
