import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Copyable } from '../../components/Copyable';
import { Disclosure } from '../../components/Disclosure';
import { Failure, Notice, Tag } from '../../components/Notice';
import { Pending, Section } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { SwitchRow } from '../../components/SwitchRow';
import {
  type Client,
  readClients,
  removeClient,
  setChallengeHeader,
} from '../../kept/assistants-api';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { day } from '../../text/times';
import { joined } from '../../text/words';
import { abilities } from '../access/wording';
import { Limits } from './Limits';
import { NewClient } from './NewClient';

export function Clients() {
  const live = useLive('household', readClients);
  const [adding, setAdding] = useState(false);
  const request = useRequest();
  const known = live.data.value;
  if (!known) return <Pending live={live} />;
  const linked = known.clients.flatMap((client) => client.links.map((link) => ({ client, link })));
  return (
    <>
      <Section
        title="Linked"
        lead="Give an assistant this address. It then sends you here to say what it may do."
      >
        <Copyable what="Kept's address" text={known.mcp_url} />
        {!known.public && (
          <Notice tone="quiet">
            <p>
              Assistants on the internet, such as Alexa+, can't reach this address.{' '}
              <code>docs/alexa.md</code> shows how to give Kept a public one.
            </p>
          </Notice>
        )}
        <Rows empty="No assistant is linked yet.">
          {linked.map(({ client, link: { credential_id, ...link } }) => (
            <Row
              key={credential_id}
              icon="plug"
              title={client.name}
              tags={
                <>
                  {link.demo && <Tag tone="caution">Demo only</Tag>}
                  <Limits {...link} />
                </>
              }
              detail={`${abilities(link.scopes)} for ${link.member} · linked ${day(link.created_at)}`}
            >
              <RemoveButton
                verb="Unlink"
                subject={client.name}
                remove={() => call('revoke_credential', { credential_id }).then(live.reload)}
              >
                It is shut out at once. It can ask to be linked again.
              </RemoveButton>
            </Row>
          ))}
        </Rows>
      </Section>
      <Section
        title="Clients"
        lead="Assistants that may ask to be linked. Most add themselves; Alexa+ needs you to add it."
        action={
          <Button small icon="plus" onClick={() => setAdding(true)}>
            Add a client
          </Button>
        }
      >
        <Rows empty="None yet.">
          {known.clients.map((client) => (
            <ClientRow key={client.client_id} client={client} onChange={live.reload} />
          ))}
        </Rows>
        <Disclosure summary="If an assistant won't start linking">
          <ul class="card">
            <SwitchRow
              label="Send WWW-Authenticate with a 401"
              hint="Most assistants find the way to link from it. Alexa+ needs it left out."
              on={known.challenge_header}
              onChange={(on) => request.send(() => setChallengeHeader(on).then(live.reload))}
            />
          </ul>
          <Failure text={request.failure} />
        </Disclosure>
        {adding && <NewClient onMade={live.reload} onClose={() => setAdding(false)} />}
      </Section>
    </>
  );
}

function ClientRow({ client, onChange }: { client: Client; onChange: () => void }) {
  const hosts = new Set(client.redirect_uris.map((uri) => /\/\/([^/]+)/.exec(uri)?.[1] ?? uri));
  return (
    <Row
      icon="key"
      title={client.name}
      tags={<Tag>{client.registered_by_owner ? 'Added by you' : 'Added itself'}</Tag>}
      detail={joined([...hosts].join(', '), day(client.created_at))}
    >
      <RemoveButton
        verb="Remove"
        subject={client.name}
        remove={() => removeClient(client.client_id).then(onChange)}
      >
        Its links stop working at once, and so does any secret it was given.
      </RemoveButton>
    </Row>
  );
}
