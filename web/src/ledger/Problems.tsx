import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Name } from '../components/Name';
import { Failure } from '../components/Notice';
import { call } from '../kept/tools';
import { useRequest } from '../kept/use-request';
import { Facts } from '../kinds/facts';

const SHOWN_AT_FIRST = 3;

/** Files that need attention. A receipt names the first few; `cursor` starts the list of all. */
export function Problems({ named, cursor }: { named: Facts[]; cursor?: string }) {
  const [opened, setOpened] = useState<{ problems: Facts[]; next?: string }>();
  const request = useRequest();
  const shown = opened?.problems ?? named.slice(0, SHOWN_AT_FIRST);
  const hasMore = opened ? opened.next !== undefined : named.length > SHOWN_AT_FIRST;

  async function showMore() {
    const from = opened?.next ?? cursor;
    if (!from) return setOpened({ problems: named });
    const page = await call('get_page', { cursor: from });
    const more = page.entries.map((entry) => new Facts(entry));
    setOpened({ problems: [...(opened?.problems ?? []), ...more], next: page.next_cursor });
  }

  return (
    <>
      <ul class="stack-tight" aria-label="Exceptions">
        {shown.map((problem, index) => (
          <li key={index}>
            <strong>
              <Name text={problem.text('path') ?? ''} />
            </strong>
            : {problem.text('reason')}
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
