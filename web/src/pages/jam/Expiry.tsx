// Only sound expires.
import { Button } from '../../components/Button';
import { Failure, Notice } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row } from '../../components/Rows';
import { jamAddress } from '../../jam/library';
import type { Jam } from '../../jam/types';
import { timecode } from '../../jam/wording';
import { call } from '../../kept/tools';
import { type Request, useRequest } from '../../kept/use-request';
import { day } from '../../text/times';
import { joined, visible } from '../../text/words';
import { mayChange } from './permissions';
import { SomeRows } from './SomeRows';
import { isGone } from './remains';

const WHAT_STAYS = 'What you marked or exported stays.';

function SaveButton({ jam, request, label }: { jam: Jam; request: Request; label?: string }) {
  if (!mayChange()) return null;
  const action = jam.saved ? 'unsave' : 'save';
  return (
    <Button
      small
      label={label}
      unavailable={request.busy}
      onClick={() => request.send(() => call('control_jam', { jam_id: jam.jam_id, action }))}
    >
      {jam.saved ? 'Let it expire' : 'Keep for good'}
    </Button>
  );
}

export function Expiry({ jam }: { jam: Jam }) {
  const request = useRequest();
  if (isGone(jam) || !(jam.saved || jam.expires_at)) return null;
  return (
    <>
      <Notice tone={jam.expiring ? 'caution' : 'quiet'} icon="clock">
        <div class="expiry cluster">
          <p role="status">
            {jam.expires_at
              ? `This recording expires ${day(jam.expires_at)}. ${WHAT_STAYS}`
              : 'This recording is kept for good.'}
          </p>
          <SaveButton jam={jam} request={request} />
        </div>
      </Notice>
      <Failure text={request.failure} />
    </>
  );
}

/** At the top of the library, where a warning leads. In the list they would be a month down. */
export function AboutToExpire({ jams }: { jams: Jam[] }) {
  const request = useRequest();
  const expiring = jams.filter((jam) => jam.expiring).reverse();
  if (expiring.length === 0) return null;
  return (
    <Section title="About to expire" lead={`These recordings will be removed. ${WHAT_STAYS}`}>
      <SomeRows items={expiring} first={5} noun="recordings">
        {(jam) => (
          <Row
            key={jam.jam_id}
            icon="clock"
            title={jam.name}
            detail={joined(
              jam.expires_at && `Expires ${day(jam.expires_at)}`,
              timecode(jam.duration),
            )}
          >
            <a
              class="button button-quiet button-small"
              href={jamAddress(jam.jam_id)}
              aria-label={`Open: ${visible(jam.name)}`}
            >
              Open
            </a>
            <SaveButton jam={jam} request={request} label={`Keep for good: ${visible(jam.name)}`} />
          </Row>
        )}
      </SomeRows>
      <Failure text={request.failure} />
    </Section>
  );
}
