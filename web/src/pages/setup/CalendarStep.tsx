import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Pending, Section } from '../../components/Page';
import { type Connector, saveIfWorking } from '../../kept/connections-api';
import { useLive } from '../../kept/live';
import type { CalendarEvent } from '../../kept/recovery-types';
import { today } from '../../kept/today';
import type { Summary } from '../../kept/today-types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { wallTime } from '../../text/times';
import { connectorsIn } from '../connections/descriptors';
import type { PartProps } from '../connections/part';
import { ServiceDialog } from '../connections/ServiceDialog';
import { Calendars } from '../connections/Calendars';
import { useConnections } from '../connections/use-connections';
import { EventRows } from '../today/Events';
import { Onward, type StepProps } from './Onward';

const EVENTS_SHOWN = 3;
const DAYS_AHEAD = 60;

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
    <>
      <NextEvents />
      <Calendars {...parts} />
      <Onward done next={next} />
    </>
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

function NextEvents() {
  const live = useLive('recovery', async () => {
    const { events } = await call('get_calendar_events', { days: DAYS_AHEAD });
    return events;
  });
  const now = today.data.value;
  const events = live.data.value;
  if (!events || !now) return <Pending live={live} />;
  const coming = events.filter((event) => hasNotBegun(event, now)).slice(0, EVENTS_SHOWN);
  return (
    <Section title="Your next events">
      <EventRows events={coming} empty="It has nothing in the next two months." />
    </Section>
  );
}

/** By Kept's clock, which this device's may not match. */
const hasNotBegun = ({ start, all_day: allDay }: CalendarEvent, { date, now }: Summary) =>
  allDay || wallTime(new Date(start)) >= `${date} ${now}`;
