import './Connection.css';
import { Notice, type Tone } from '../components/Notice';
import { type ConnectionState, connectionState, lastHeard } from '../kept/connection';
import { can } from '../kept/household';
import { clock, day, moment } from '../text/times';

const indications: Record<ConnectionState, { label: string; tone: Tone }> = {
  connected: { label: 'Connected', tone: 'good' },
  connecting: { label: 'Connecting…', tone: 'caution' },
  unreachable: { label: 'Not connected', tone: 'bad' },
  'signed-out': { label: 'Signed out', tone: 'quiet' },
};

export function ConnectionIndicator() {
  const { label, tone } = indications[connectionState.value];
  return (
    <p class={`connection tone-${tone}`} role="status" aria-label="Connection to Kept">
      <span>{connectionState.value === 'connected' && can('admin') ? 'MCP connected' : label}</span>
    </p>
  );
}

export function outOfReach(): string {
  const last = lastHeard.value;
  if (!last) return "Can't reach home.";
  return `Can't reach home, last updated ${day(last) === 'today' ? clock(last) : moment(last)}.`;
}

/** What is on the page stays, but is never passed off as current. */
export function ConnectionBanner() {
  if (connectionState.value !== 'unreachable') return null;
  return (
    <div class="connection-banner">
      <Notice tone="bad" role="alert">
        <p>
          <strong>{outOfReach()}</strong> This page keeps trying.
        </p>
      </Notice>
    </div>
  );
}
