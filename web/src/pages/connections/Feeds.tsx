import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Copyable } from '../../components/Copyable';
import { Dialog, DoneButton } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import { Notice } from '../../components/Notice';
import { Pending, Section } from '../../components/Page';
import { QrCode } from '../../components/QrCode';
import { RemoveButton } from '../../components/RemoveButton';
import { Row, Rows } from '../../components/Rows';
import { createFeed, readFeeds, revokeFeed } from '../../kept/feeds-api';
import { useLive } from '../../kept/live';
import { day } from '../../text/times';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

export function Feeds() {
  const live = useLive('recovery', readFeeds);
  const [naming, setNaming] = useState(false);
  const [url, setUrl] = useState<string>();
  const feeds = live.data.value?.feeds;

  async function create({ name }: { name: string }) {
    const made = await createFeed(name.trim());
    live.set({ feeds: made.feeds });
    setUrl(new URL(made.url, location.href).href);
  }

  return (
    <Section
      title="On your phone's calendar"
      lead="A private link shows who is on each run, and the events in Kept's own calendar."
      action={
        <Button small icon="plus" onClick={() => setNaming(true)}>
          Make a link
        </Button>
      }
    >
      {feeds ? (
        <Rows empty="None yet. Make one for each phone, so that you can revoke it alone.">
          {feeds.map(({ id, name, made_by: by, made_at: at }) => (
            <Row key={id} icon="link" title={name} detail={`Made by ${by}, ${day(at)}`}>
              <RemoveButton
                verb="Revoke"
                subject={name}
                remove={() => revokeFeed(id).then(live.set)}
              >
                The link stops working at once. A phone may keep what it has already read.
              </RemoveButton>
            </Row>
          ))}
        </Rows>
      ) : (
        <Pending live={live} />
      )}
      {naming && (
        <ItemDialog<{ name: string }>
          title="Make a calendar link"
          submitLabel="Make it"
          initial={{}}
          save={create}
          onClose={() => setNaming(false)}
          fields={({ text }) => (
            <TextField
              required
              label="Who or what it is for"
              placeholder="Gran's phone"
              {...text('name')}
            />
          )}
        />
      )}
      {url && <NewFeed url={url} onClose={() => setUrl(undefined)} />}
    </Section>
  );
}

function NewFeed({ url, onClose }: { url: string; onClose: () => void }) {
  const isLocal = LOOPBACK.includes(new URL(url).hostname);
  return (
    <Dialog title="Your calendar link" onClose={onClose}>
      <p class="soft">
        {!isLocal && "Point the phone's camera at this, or copy the link. "}In a calendar app, add
        it as a subscription. Anyone who has it can see where the children will be, and Kept shows
        it only this once.
      </p>
      {!isLocal && <QrCode label="The link as a QR code" text={url} />}
      <Copyable what="Calendar link" text={url} />
      {isLocal && (
        <Notice tone="caution">
          <p>
            This link works only on the computer that runs Kept. For a phone, start Kept with{' '}
            <code>--host 0.0.0.0</code> and make another.
          </p>
        </Notice>
      )}
      <DoneButton onClick={onClose} />
    </Dialog>
  );
}
