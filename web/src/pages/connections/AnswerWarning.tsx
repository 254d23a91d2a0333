import { Notice } from '../../components/Notice';
import type { ConnectionKind, Connections } from '../../kept/connections-api';
import type { Channel } from '../../kept/recovery-types';

const senders: Partial<Record<Channel, ConnectionKind>> = {
  email: 'smtp',
  ntfy: 'ntfy',
  home_assistant: 'home_assistant',
};

const has = (setup: Connections, wanted: ConnectionKind) =>
  setup.simulated || setup.connections.some(({ kind }) => kind === wanted);

export function canSend(setup: Connections, via: Channel): boolean {
  const sender = senders[via];
  return !sender || has(setup, sender);
}

/** Whether a yes or no can find its way back to Kept without a person passing it on. */
export function canHear(setup: Connections, via: Channel): boolean {
  if (setup.public_url || setup.simulated) return true;
  return via === 'ntfy' ? has(setup, 'ntfy') : via === 'email' && has(setup, 'imap');
}

export function AnswerWarning({ setup }: { setup: Connections }) {
  if (canHear(setup, 'email') || canHear(setup, 'ntfy')) return null;
  return (
    <Notice tone="caution">
      <p>
        <strong>Contacts can't answer Kept yet.</strong> It has no public address, so it can hear a
        yes or no only through ntfy or incoming mail. Until one is set up, you pass their answer on
        yourself.
      </p>
    </Notice>
  );
}
