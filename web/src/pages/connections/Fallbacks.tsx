import { Button } from '../../components/Button';
import { Failure, Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { count } from '../../text/quantities';
import type { PartProps } from './part';

export function Fallbacks({ setup, constraints, onConstraints }: PartProps) {
  const request = useRequest();
  const backups = setup.contacts.filter(({ backup }) => backup);
  if (backups.length === 0) return null;
  const approved = constraints.contacts
    .filter((one) => one.fallback_approved)
    .map((one) => one.name);
  const approve = (name: string) =>
    request.send(async () => {
      await call('approve_fallbacks', { contacts: [name] });
      onConstraints(await call('get_user_constraints', {}));
    });
  const wait = count(constraints.profile.answer_minutes, 'minute');
  return (
    <Section
      title="Fallbacks"
      lead={`If someone says no, or nothing for ${wait}, Kept can ask the next person without waiting for you, and tell the others once it is covered. The first message always waits for your approval.`}
    >
      <Rows>
        {backups.map(({ name }) =>
          approved.includes(name) ? (
            <Row key={name} icon="repeat" title={name} tags={<Tag tone="good">Approved ahead</Tag>}>
              <a class="button button-quiet button-small" href="#/access">
                Revoke under Access
              </a>
            </Row>
          ) : (
            <Row key={name} icon="repeat" title={name} detail="Kept asks you first.">
              <Button
                small
                label={`Approve ahead: ${name}`}
                unavailable={request.busy}
                onClick={() => approve(name)}
              >
                Approve ahead
              </Button>
            </Row>
          ),
        )}
      </Rows>
      <Failure text={request.failure} />
    </Section>
  );
}
