import { Notice } from '../../components/Notice';
import type { Connections } from '../../kept/connections-api';
import { canHear, connectorOf } from './descriptors';

export function AnswerWarning({ setup }: { setup: Connections }) {
  if (setup.channels.some((channel) => canHear(setup, channel))) return null;
  const hearers = setup.channels.flatMap(({ hearer }) => connectorOf(setup, hearer)?.title ?? []);
  return (
    <Notice tone="caution">
      <p>
        <strong>Contacts can't answer Kept yet.</strong> It has no public address, so it can hear a
        yes or no only through{' '}
        {new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(hearers)}. Until one is set
        up, you pass their answer on yourself.
      </p>
    </Notice>
  );
}
