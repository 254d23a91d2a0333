import { Name } from '../../components/Name';
import { Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { can } from '../../kept/household';
import type { Schedule } from '../../kept/today-types';
import { call } from '../../kept/tools';
import { moment } from '../../text/times';
import { joined } from '../../text/words';

export function Schedules({ schedules }: { schedules: Schedule[] }) {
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
              <RemoveButton
                verb="Stop"
                subject="this schedule"
                label={`Stop: ${summary}`}
                remove={() => call('revoke_rule', { rule_id })}
              >
                <div class="stack-tight">
                  <strong>
                    <Name text={summary} />
                  </strong>
                  <p>It won't run again until someone sets it up afresh. Nothing is deleted.</p>
                </div>
              </RemoveButton>
            )}
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
