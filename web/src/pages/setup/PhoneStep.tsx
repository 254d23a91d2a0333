import { useMemo, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Copyable } from '../../components/Copyable';
import { Disclosure } from '../../components/Disclosure';
import { SelectField, TextField } from '../../components/Fields';
import { Failure } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { QrCode } from '../../components/QrCode';
import { Refusals } from '../../components/Refusal';
import { saveContacts, saveIfWorking, testContact, type Trial } from '../../kept/connections-api';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { asOptions } from '../../recovery/wording';
import { AwayWarning, isReachable } from '../connections/AwayWarning';
import type { PartProps } from '../connections/part';
import { TrialResult } from '../connections/TrialResult';
import { useConnections } from '../connections/use-connections';
import { Onward, type StepProps } from './Onward';

const PUBLIC_SERVER = 'https://ntfy.sh';

// Thirty-two that can't be mistaken for one another, as a topic may be typed on a phone.
const LETTERS = 'abcdefghijkmnpqrstuvwxyz23456789';

/** A topic is its own password: this one has 100 random bits. */
function newTopic(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  const letters = Array.from(bytes, (byte) => LETTERS[byte % LETTERS.length]).join('');
  return `home${letters.replaceAll(/.{5}/g, '-$&')}`;
}

export function PhoneStep({ next }: StepProps) {
  const { parts, pending } = useConnections();
  const access = useLive('household', () => call('get_access', {}));
  const [chosen, setChosen] = useState<string>();
  const members = access.data.value?.members;
  if (!parts || !members) return <Pending live={parts ? access : pending} />;
  const adults = members.filter(({ role }) => role === 'adult').map(({ name }) => name);
  const name = chosen ?? adults[0] ?? '';
  return (
    <div class="stack">
      <div class="card padded stack">
        {adults.length > 1 && (
          <SelectField
            label="Whose phone"
            options={asOptions(adults)}
            value={name}
            onChange={setChosen}
          />
        )}
        <Subscribe key={name} name={name} {...parts} />
      </div>
      <AwayWarning setup={parts.setup} adults={adults} />
      <Onward done={adults.some((adult) => isReachable(parts.setup, adult))} next={next} />
    </div>
  );
}

function Subscribe({ name, setup, onSetup }: PartProps & { name: string }) {
  const saved = setup.connections.find(({ kind }) => kind === 'ntfy');
  const contact = setup.contacts.find((one) => one.name === name);
  const fresh = useMemo(newTopic, []);
  const topic = contact?.via === 'ntfy' ? contact.address : fresh;
  const [typed, setTyped] = useState('');
  const [trial, setTrial] = useState<Trial>();
  const request = useRequest();
  const server = (saved ? saved.url : typed.trim()) || PUBLIC_SERVER;

  async function sendTest() {
    setTrial(undefined);
    if (!saved) onSetup(await saveIfWorking({ kind: 'ntfy', name: 'ntfy', url: server }));
    const others = setup.contacts.filter((one) => one !== contact);
    onSetup(await saveContacts([...others, { ...contact, name, via: 'ntfy', address: topic }]));
    setTrial(await testContact(name));
  }

  return (
    <Refusals of={request}>
      <p>
        Install the free <strong>ntfy</strong> app on {name}'s phone, and subscribe to this topic.
        It needs no account.
      </p>
      <Copyable what="Topic" text={topic} />
      <p class="small soft">
        Messages pass through {server}. Anyone who knows the topic can read them and answer as{' '}
        {name}, so keep it to yourselves.
        {contact?.address && contact.via !== 'ntfy' && ` It takes the place of ${contact.address}.`}
      </p>
      <div>
        <Disclosure summary="Scan it instead of typing">
          <QrCode
            label="The topic's address as a QR code"
            text={`${server.replace(/\/$/, '')}/${topic}`}
          />
        </Disclosure>
        {!saved && (
          <Disclosure summary="Use another server, or email">
            <TextField
              label="ntfy server"
              place="url"
              inputMode="url"
              placeholder={PUBLIC_SERVER}
              value={typed}
              onChange={setTyped}
            />
            <p class="soft">
              For email, or a server with a login, go to <a href="#/connections">Connections</a>.
            </p>
          </Disclosure>
        )}
      </div>
      <div>
        <Button
          look={trial?.ok ? 'plain' : 'primary'}
          icon="phone"
          busy={request.busy}
          onClick={() => request.send(sendTest)}
        >
          Send a test message
        </Button>
      </div>
      {trial && <TrialResult trial={trial} />}
      <Failure text={request.failure} />
    </Refusals>
  );
}
