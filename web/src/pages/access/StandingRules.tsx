import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { day } from '../../text/times';
import type { SectionProps } from './section';

/** Revoking takes one tap: the worst it can do is make Kept ask first. */
export function StandingRules({ access, onChange }: SectionProps) {
  const request = useRequest();
  return (
    <Section title="Standing rules" lead="What Kept may do without asking each time.">
      <Rows empty="None. To make one, tick “Always allow this” when you approve something.">
        {access.rules.map(({ rule_id, summary, made_by, made_at }) => (
          <Row
            key={rule_id}
            icon="repeat"
            title={summary}
            detail={`Allowed by ${made_by}, ${day(made_at)}`}
          >
            <Button
              small
              look="quiet"
              label={`Revoke rule: ${summary}`}
              onClick={() => request.send(() => call('revoke_rule', { rule_id }).then(onChange))}
            >
              Revoke
            </Button>
          </Row>
        ))}
      </Rows>
      <Failure text={request.failure} />
    </Section>
  );
}
