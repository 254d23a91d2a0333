import './control.css';
import { useState } from 'preact/hooks';
import { TextField } from '../../components/Fields';
import { Tag } from '../../components/Notice';
import { Empty, Page, Pending } from '../../components/Page';
import { RemoveButton } from '../../components/RemoveButton';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import type { LoggedCall } from '../../kept/types';
import { toSettings } from '../../shell/router';
import { clock, day } from '../../text/times';
import { joined } from '../../text/words';
import { Expandable, JsonText } from './Expandable';

export function LogsPage() {
  const live = useLive('logs', async () => (await call('get_call_log', {})).calls);
  const calls = live.data.value;
  const clear = () => call('clear_call_log', {}).then(live.reload);
  return (
    <Page
      title="Logs"
      back={toSettings}
      lead="The latest 200 MCP calls by people and assistants, as they happen. What a page reads for itself is left out."
      action={
        Boolean(calls?.length) && (
          <RemoveButton verb="Clear" subject="the log" remove={clear}>
            The calls are forgotten on every screen. Receipts stay.
          </RemoveButton>
        )
      }
    >
      {calls ? <Calls calls={calls} /> : <Pending live={live} />}
    </Page>
  );
}

function Calls({ calls }: { calls: LoggedCall[] }) {
  const [filter, setFilter] = useState('');
  if (calls.length === 0) {
    return (
      <Empty icon="list" title="No calls yet">
        <p>Use Kept in another tab, or through an assistant, and each call appears here.</p>
      </Empty>
    );
  }
  const wanted = filter.trim().toLowerCase();
  const shown = calls.filter(({ tool, by }) => `${tool} ${by}`.toLowerCase().includes(wanted));
  return (
    <div class="stack">
      <TextField
        labelUnseen
        label="Filter by tool or caller"
        placeholder="Filter by tool or caller"
        value={filter}
        onChange={setFilter}
      />
      {shown.length === 0 ? (
        <p class="rows-empty small soft">No call matches that.</p>
      ) : (
        <ul class="calls rows card" aria-label="Calls">
          {shown.map((logged) => (
            <Call key={logged.id} logged={logged} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Call({ logged }: { logged: LoggedCall }) {
  const { at, by, ok, duration_ms: took } = logged;
  return (
    <Expandable
      summary={
        <>
          <span class="entry-name">
            <code>{logged.tool}</code>
            {!ok && <Tag tone="bad">Refused</Tag>}
            <span class="call-by soft">
              {joined(by, `${took.toFixed(took < 10 ? 1 : 0)} ms`, day(at) !== 'today' && day(at))}
            </span>
          </span>
          <time class="entry-amount soft" dateTime={at}>
            {clock(at, '2-digit')}
          </time>
        </>
      }
      detail={() => (
        <>
          <JsonText label="Arguments" text={logged.arguments} />
          <JsonText label={ok ? 'Result' : 'Refusal'} text={logged.result} />
          {logged.truncated && <p class="soft">Cut short in the log. The caller got it whole.</p>}
        </>
      )}
    />
  );
}
