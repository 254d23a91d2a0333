import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Disclosure } from '../../components/Disclosure';
import { Lines } from '../../components/Lines';
import { Failure, Notice, Tag } from '../../components/Notice';
import { jamAddress, stopListening } from '../../jam/library';
import type { Listening } from '../../jam/types';
import { WhatListeningMeans } from '../../jam/WhatListeningMeans';
import { useRequest } from '../../kept/use-request';
import { moment } from '../../text/times';
import { ListenDialog } from './ListenDialog';
import { mayRecord } from './permissions';

/** The standing consent to record the keyboard that is plugged into Kept's own computer. */
export function AlwaysOn({ listening }: { listening: Listening }) {
  const request = useRequest();
  const [asking, setAsking] = useState(false);
  const { on, problem, jam_id: sitting } = listening;
  return (
    <section class="card padded stack-tight" aria-label="Always-on keyboard">
      <div class="cluster">
        <h2>Always-on keyboard</h2>
        {on && problem ? (
          <Tag tone="caution">Can't listen</Tag>
        ) : (
          <Tag tone={on ? 'bad' : 'quiet'}>{on ? 'Listening' : 'Off'}</Tag>
        )}
      </div>
      {on && problem ? (
        <Notice tone="caution" role="alert">
          <p>{problem}</p>
        </Notice>
      ) : (
        <p class="small soft">
          {on
            ? 'Just play. Every note is stored, with no sound from the room.'
            : 'Plug a MIDI keyboard into the computer that runs Kept, and never press record again.'}
        </p>
      )}
      {on && <Standing listening={listening} />}
      <div class="cluster">
        {on && sitting && (
          <a class="button button-primary" href={jamAddress(sitting)}>
            Open the sitting under way
          </a>
        )}
        {(on || mayRecord()) && (
          <Button
            icon={on ? 'stop' : 'piano'}
            busy={request.busy}
            onClick={() => (on ? request.send(stopListening) : setAsking(true))}
          >
            {on ? 'Stop listening' : 'Always listen'}
          </Button>
        )}
      </div>
      <Failure text={request.failure} />
      {asking && <ListenDialog onClose={() => setAsking(false)} />}
    </section>
  );
}

function Standing({ listening: { player, given_by, since, keyboards } }: { listening: Listening }) {
  return (
    <>
      <Lines
        lines={[
          ['Sittings belong to', player],
          ['Agreed by', [given_by, since && moment(since)].filter(Boolean).join(', ')],
          ['Plugged in', keyboards.join(', ') || 'No keyboard yet'],
        ]}
      />
      <div>
        <Disclosure summary="Mark a moment without stopping">
          <ul class="points">
            <li>Tap the soft or middle pedal twice, quickly.</li>
            <li>Or tap the sustain pedal three times, with no note between.</li>
            <li>
              Or strike a group of three black keys together, twice. Those notes are left out.
            </li>
          </ul>
        </Disclosure>
        <Disclosure summary="What was agreed">
          <WhatListeningMeans />
        </Disclosure>
      </div>
    </>
  );
}
