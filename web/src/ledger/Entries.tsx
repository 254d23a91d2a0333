import './Entries.css';
import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Icon } from '../components/Icon';
import { Lines } from '../components/Lines';
import { Name } from '../components/Name';
import { Failure, Tag } from '../components/Notice';
import { call } from '../kept/tools';
import type { Fields } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { Facts } from '../kinds/facts';
import type { EntryView, Kind } from '../kinds/kind';

const SHOWN_AT_FIRST = 6;

interface Props {
  findings: Fields;
  kind: Required<Kind>;
  caption?: string;
}

/** Every entry of a preview or of a step's evidence: a few at first, then a page at a time. */
export function Entries({ findings, kind, caption }: Props) {
  const facts = new Facts(findings);
  const [loaded, setLoaded] = useState({
    entries: facts.list('entries'),
    cursor: facts.text('next_cursor'),
  });
  const [opened, setOpened] = useState(false);
  const request = useRequest();
  const shown = opened ? loaded.entries : loaded.entries.slice(0, SHOWN_AT_FIRST);
  const total = facts.number('entries_total') ?? 0;
  if (shown.length === 0) return null;
  const views = shown.map(kind.entry);

  async function showMore() {
    if (shown.length === loaded.entries.length && loaded.cursor) {
      const page = await call('get_page', { cursor: loaded.cursor });
      const more = page.entries.map((entry) => new Facts(entry));
      setLoaded({ entries: [...loaded.entries, ...more], cursor: page.next_cursor });
    }
    setOpened(true);
  }

  return (
    <div class="stack-tight">
      {caption && <p class="eyebrow">{caption}</p>}
      <ul class="entries" aria-label={kind.entriesTitle}>
        {views.map((view, index) => (
          <Fragment key={index}>
            {view.group && view.group !== views[index - 1]?.group && (
              <li class="entries-group eyebrow">{view.group}</li>
            )}
            <Entry {...view} />
          </Fragment>
        ))}
      </ul>
      {total > SHOWN_AT_FIRST && (
        <div class="entries-more">
          <span class="small soft" aria-live="polite">
            Showing {shown.length.toLocaleString()} of {total.toLocaleString()}
          </span>
          {shown.length < total && (
            <Button small look="quiet" busy={request.busy} onClick={() => request.send(showMore)}>
              Show more
            </Button>
          )}
        </div>
      )}
      <Failure text={request.failure} />
    </div>
  );
}

function Entry({ name, to, amount, state, detail = [] }: EntryView) {
  const row = (
    <>
      <span class="entry-name">
        <Name text={name} />
        {to && <Destination from={name} to={to} />}
      </span>
      <span class="entry-amount soft">{amount}</span>
      {state && <Tag tone={state.tone}>{state.label}</Tag>}
    </>
  );
  if (!detail.some(([, value]) => value)) return <li class="entry">{row}</li>;
  return (
    <li>
      <details>
        <summary class="entry">
          <Icon name="forward" />
          {row}
        </summary>
        <Lines code lines={detail} />
      </details>
    </li>
  );
}

/** A file that keeps its name shows only its new folder, so one that is renamed stands out. */
function Destination({ from, to }: { from: string; to: string }) {
  return (
    <span class="entry-to soft">
      <Icon name="arrow" />
      <span class="unseen"> to </span>
      <Name text={to.endsWith(`/${from}`) ? to.slice(0, -from.length) : to} />
    </span>
  );
}
