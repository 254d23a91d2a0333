import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Name } from '../components/Name';
import { Failure } from '../components/Notice';
import { call } from '../kept/tools';
import type { Problem } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { Facts } from '../kinds/facts';

const SHOWN_AT_FIRST = 3;

function problemIn(entry: Facts): Problem {
  return { path: entry.text('path') ?? '', reason: entry.text('reason') ?? '' };
}

/** Files that need attention. A receipt names the first few; `cursor` starts the list of all. */
export function Problems({ named, cursor }: { named: Problem[]; cursor?: string }) {
  const [opened, setOpened] = useState<{ problems: Problem[]; next?: string }>();
  const request = useRequest();
  const shown = opened?.problems ?? named.slice(0, SHOWN_AT_FIRST);
  const hasMore = opened ? opened.next !== undefined : named.length > SHOWN_AT_FIRST;

  async function showMore() {
    const from = opened?.next ?? cursor;
    if (!from) return setOpened({ problems: named });
    const page = await call('get_page', { cursor: from });
    const more = page.entries.map((entry) => problemIn(new Facts(entry)));
    setOpened({ problems: [...(opened?.problems ?? []), ...more], next: page.next_cursor });
  }

  return (
    <>
      <ul class="stack-tight" aria-label="Exceptions">
        {shown.map(({ path, reason }, index) => (
          <li key={index}>
            <strong>
              <Name text={path} />
            </strong>
            : {reason}
          </li>
        ))}
      </ul>
      {hasMore && (
        <div>
          <Button small busy={request.busy} onClick={() => request.send(showMore)}>
            Show the others
          </Button>
        </div>
      )}
      <Failure text={request.failure} />
    </>
  );
}
