import { Notice } from '../../components/Notice';
import type { Connections } from '../../kept/connections-api';
import { canHear, canSend, channelOf } from './descriptors';

/** Whether messages can go both ways between Kept and this person, wherever they are. */
export function isReachable(setup: Connections, person: string): boolean {
  const contact = setup.contacts.find(({ name }) => name.toLowerCase() === person.toLowerCase());
  const channel = contact && channelOf(setup, contact.via);
  return !!channel?.hearer && canSend(setup, channel) && canHear(setup, channel);
}

export function AwayWarning({ setup, adults }: { setup: Connections; adults: string[] }) {
  const cutOff = adults.filter((adult) => !isReachable(setup, adult));
  if (cutOff.length === 0 || setup.simulated) return null;
  const names = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(cutOff);
  return (
    <Notice tone="caution">
      <p>
        <strong>
          Away from home, Kept can't reach {cutOff.length === adults.length ? 'you' : names} yet.
        </strong>{' '}
        {setup.public_url
          ? 'These pages open from anywhere, but no alert will arrive.'
          : "No alert will arrive, and there is no way to report a delay or approve a plan, as these pages open only on your home's network."}
      </p>
    </Notice>
  );
}
