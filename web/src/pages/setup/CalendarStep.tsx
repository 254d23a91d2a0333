import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { type Connector, saveIfWorking } from '../../kept/connections-api';
import { useRequest } from '../../kept/use-request';
import { connectorsIn } from '../connections/descriptors';
import type { PartProps } from '../connections/part';
import { ServiceDialog } from '../connections/ServiceDialog';
import { Calendars } from '../connections/Calendars';
import { useConnections } from '../connections/use-connections';
import { Onward, type StepProps } from './Onward';
import { WeekFound } from './WeekFound';

export function CalendarStep({ next }: StepProps) {
  const { parts, pending } = useConnections();
  if (!parts) return <Pending live={pending} />;
  const calendars = connectorsIn(parts.setup, 'calendars');
  const connected = parts.setup.connections.some(({ kind }) =>
    calendars.some((connector) => connector.kind === kind),
  );
  // The quickest way in is the first that asks for nothing but an address.
  const link = calendars.find(({ entries }) => Object.keys(entries).join() === 'url');
  const account = calendars.find(({ writes }) => writes);
  if (!connected && link)
    return <PasteLink parts={parts} link={link} account={account} next={next} />;
  return (
    <WeekFound>
      <Calendars {...parts} />
      <Onward done next={next} />
    </WeekFound>
  );
}

interface LinkProps extends StepProps {
  parts: PartProps;
  link: Connector;
  account?: Connector;
}

function PasteLink({ parts, link, account, next }: LinkProps) {
  const [url, setUrl] = useState('');
  const [signingIn, setSigningIn] = useState(false);
  const request = useRequest();

  async function connect() {
    parts.onSetup(
      await saveIfWorking({ kind: link.kind, name: 'Family calendar', url: url.trim() }),
    );
  }

  return (
    <>
      <Form request={request} class="stack" onSubmit={() => request.send(connect)}>
        <div class="card padded stack">
          <TextField
            required
            label={link.title}
            place="url"
            inputMode="url"
            placeholder={link.entries.url?.placeholder}
            hint={link.help}
            value={url}
            onChange={setUrl}
          />
          <p class="small soft">
            Kept can only read a link. To let it move events too, on iCloud, Fastmail or Nextcloud:
          </p>
          <div>
            <Button small onClick={() => setSigningIn(true)}>
              Use a calendar account
            </Button>
          </div>
        </div>
        <Failure text={request.failure} />
        <Onward next={next}>
          <Button look="primary" busy={request.busy}>
            Connect
          </Button>
        </Onward>
      </Form>
      {signingIn && account && (
        <ServiceDialog connector={account} onClose={() => setSigningIn(false)} {...parts} />
      )}
    </>
  );
}
