import { Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { call } from '../../kept/tools';
import type { Credential } from '../../kept/types';
import { moment } from '../../text/times';
import type { SectionProps } from './section';

const revoke = ({ credential_id }: Credential) => call('revoke_credential', { credential_id });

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
