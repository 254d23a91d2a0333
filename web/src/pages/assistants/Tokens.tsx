import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Section } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { call } from '../../kept/tools';
import type { Credential } from '../../kept/types';
import { day } from '../../text/times';
import type { SectionProps } from '../access/section';
import { abilities } from '../access/wording';
import { Limits } from './Limits';
import { NewToken } from './NewToken';

const describe = ({ scopes, member, created_at }: Credential) =>
  `${abilities(scopes)} for ${member} · made ${day(created_at)}`;

export function Tokens({ access, onChange }: SectionProps) {
  const [adding, setAdding] = useState(false);
  return (
    <Section
      title="Tokens"
      lead="For an assistant or a script that takes a bearer token instead of linking."
      action={
        <Button small icon="plus" onClick={() => setAdding(true)}>
          New token
        </Button>
      }
    >
      <Rows empty="No tokens yet.">
        {access.credentials
          .filter(({ kind }) => kind === 'token')
          .map((token) => (
            <Row
              key={token.credential_id}
              icon="plug"
              title={token.name}
              tags={<Limits {...token} />}
              detail={describe(token)}
            >
              <RemoveButton
                verb="Revoke"
                subject={token.name}
                remove={() =>
                  call('revoke_credential', { credential_id: token.credential_id }).then(onChange)
                }
              >
                Its token stops working at once. To connect it again, you would make a new one.
              </RemoveButton>
            </Row>
          ))}
      </Rows>
      {adding && (
        <NewToken members={access.members} onMade={onChange} onClose={() => setAdding(false)} />
      )}
    </Section>
  );
}
