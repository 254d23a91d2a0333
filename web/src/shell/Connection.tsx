import './Connection.css';
import { Notice, type Tone } from '../components/Notice';
import { type ConnectionState, connectionState, lastHeard } from '../kept/connection';
import { moment } from '../text/times';

const indications: Record<ConnectionState, { label: string; tone: Tone }> = {
  connected: { label: 'MCP connected', tone: 'good' },
  connecting: { label: 'Connecting…', tone: 'caution' },
  unreachable: { label: 'Not connected', tone: 'bad' },
  'signed-out': { label: 'Signed out', tone: 'quiet' },
};

export function ConnectionIndicator() {
  const { label, tone } = indications[connectionState.value];
  return (
    <p class={`connection tone-${tone}`} role="status" aria-label="Connection to Kept">
      {label}
    </p>
  );
}

/** What is on the page stays, but is never passed off as current. */
export function ConnectionBanner() {
  if (connectionState.value !== 'unreachable') return null;
  return (
    <div class="connection-banner">
      <Notice tone="bad" role="alert">
        <p>
          <strong>Can't reach Kept.</strong>{' '}
          {lastHeard.value && `Last updated ${moment(lastHeard.value.toISOString())}. `}
          This page keeps trying.
        </p>
      </Notice>
    </div>
  );
}
