import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { call } from '../../kept/tools';
import type { Credential } from '../../kept/types';
import { day, moment } from '../../text/times';
import { NewToken } from './NewToken';
import type { SectionProps } from './section';
import { abilities } from './wording';

const revoke = ({ credential_id }: Credential) => call('revoke_credential', { credential_id });

const describe = ({ scopes, member, created_at }: Credential) =>
  `${abilities(scopes)} for ${member} · made ${day(created_at)}`;

export function Assistants({ access, onChange }: SectionProps) {
  const [adding, setAdding] = useState(false);
  return (
    <Section
      title="Assistants"
      lead="Any assistant that speaks MCP can use Kept, with a token of its own."
      action={
        <Button small icon="plus" onClick={() => setAdding(true)}>
          New token
        </Button>
      }
    >
      <Rows empty="No assistant is connected yet.">
        {access.credentials
          .filter(({ kind }) => kind === 'token')
          .map((token) => (
            <Row
              key={token.credential_id}
              icon="plug"
              title={token.name}
              tags={
                <>
                  {token.has_pin && <Tag>PIN</Tag>}
                  {!!token.cost_cap_cents && (
                    <Tag>Up to {(token.cost_cap_cents / 100).toFixed(2)}</Tag>
                  )}
                </>
              }
              detail={describe(token)}
            >
              <RemoveButton
                verb="Revoke"
                subject={token.name}
                remove={() => revoke(token).then(onChange)}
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

export function Browsers({ access, onChange }: SectionProps) {
  return (
    <Section title="Signed-in browsers" lead="Lost a phone? Sign it out from here.">
      <Rows empty="No browser is signed in.">
        {access.credentials
          .filter(({ kind }) => kind === 'browser')
          .map((browser) => (
            <Row
              key={browser.credential_id}
              icon="screen"
              title={browser.name}
              tags={browser.current && <Tag tone="good">This one</Tag>}
              detail={`${browser.member} · signed in ${moment(browser.created_at)}`}
            >
              {!browser.current && (
                <RemoveButton
                  verb="Sign out"
                  subject={`${browser.member}'s browser`}
                  remove={() => revoke(browser).then(onChange)}
                >
                  It is signed out at once, and will need a new link to get back in.
                </RemoveButton>
              )}
            </Row>
          ))}
      </Rows>
    </Section>
  );
}
