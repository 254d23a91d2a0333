import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { NumberField, SelectField, TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { type Contact, readConnections, saveContacts } from '../../kept/connections-api';
import { useLive } from '../../kept/live';
import { useRequest } from '../../kept/use-request';
import { count } from '../../text/quantities';
import { joined } from '../../text/words';
import { canSend, channelOf, fieldFor } from '../connections/descriptors';
import { Onward, type StepProps } from './Onward';

const BLANK: Omit<Contact, 'via'> & { via?: string } = { name: '', address: '', minutes_away: 15 };

export function HelpersStep({ next }: StepProps) {
  const live = useLive('recovery', readConnections);
  const [typed, setTyped] = useState(BLANK);
  const request = useRequest();
  const setup = live.data.value;
  if (!setup) return <Pending live={live} />;
  const { contacts } = setup;
  const helpers = contacts.filter(({ backup }) => backup);
  const channels = setup.channels.filter((channel) => canSend(setup, channel));
  // A text from your own phone needs nothing set up.
  const channel = channelOf(setup, typed.via ?? '') ?? channels.find(({ by_hand }) => by_hand);
  const edit = (more: Partial<Contact>) => setTyped((now) => ({ ...now, ...more }));
  const save = (all: Contact[]) => saveContacts(all).then(live.set);

  async function add() {
    const [name, address] = [typed.name.trim(), typed.address.trim()];
    if (!channel || (!name && !address)) return;
    if (!name || !address) throw new Error('Give both their name and how to reach them.');
    await save([...contacts, { ...typed, name, address, via: channel.via, backup: true }]);
    setTyped(BLANK);
  }

  return (
    <div class="stack">
      <Form request={request} class="card padded stack" onSubmit={() => request.send(add)}>
        <div class="setup-fields">
          <TextField
            required
            label="Their name"
            place="name"
            value={typed.name}
            onChange={(name) => edit({ name })}
          />
          {channels.length > 1 && (
            <SelectField
              label="Reach them by"
              options={channels.map(({ via, title }) => ({ value: via, label: title }))}
              value={channel?.via ?? ''}
              onChange={(via) => edit({ via })}
            />
          )}
          {channel && (
            <TextField
              {...fieldFor({ ...channel.address, optional: false, hint: '' })}
              place="address"
              inputMode={channel.address.keyboard}
              value={typed.address}
              onChange={(address) => edit({ address })}
            />
          )}
          <NumberField
            required
            label="Minutes away"
            place="minutes_away"
            value={typed.minutes_away}
            onChange={(minutes) => edit({ minutes_away: minutes })}
          />
          <Button unavailable={request.busy}>Add</Button>
        </div>
        <p class="small soft">
          Nobody is contacted now. You see each request before it goes
          {channel?.by_hand ? ', and a text is sent from your own phone.' : '.'}
        </p>
      </Form>
      <Failure text={request.failure} />
      {helpers.length > 0 && (
        <Rows>
          {helpers.map((helper) => (
            <Row
              key={helper.name}
              icon="person"
              title={helper.name}
              detail={joined(
                channelOf(setup, helper.via)?.title,
                `${count(helper.minutes_away ?? 0, 'minute')} away`,
              )}
            >
              <RemoveButton
                verb="Remove"
                subject={helper.name}
                remove={() => save(contacts.filter((other) => other !== helper))}
              >
                Kept stops suggesting them, and forgets how to reach them.
              </RemoveButton>
            </Row>
          ))}
        </Rows>
      )}
      <Onward next={next}>
        <Button
          look="primary"
          busy={request.busy}
          onClick={() => request.send(() => add().then(next))}
        >
          Next
        </Button>
      </Onward>
    </div>
  );
}
