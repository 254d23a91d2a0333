import { Pending } from '../../components/Page';
import { Row } from '../../components/Rows';
import type { Found, Search } from '../../jam/types';
import { keyAndTempo, spanText, transposition } from '../../jam/wording';
import { count } from '../../text/quantities';
import { dayOn } from '../../text/times';
import { capitalised, joined, visible } from '../../text/words';
import { stretchAddress } from './addresses';
import { HearButton } from './HearButton';
import { SomeRows } from './SomeRows';
import { useSearch } from './use-search';

const MOST = 50;

export const playingName = (playing: Pick<Found, 'date' | 'from' | 'to'>) =>
  `${capitalised(dayOn(playing.date))}, ${spanText(playing)}`;

export function Results({ search, empty }: { search: Search; empty: string }) {
  const live = useSearch({ ...search, limit: MOST });
  const answer = live.data.value;
  if (!answer || live.refusal.value) return <Pending live={live} />;
  const { results, total, pending } = answer;
  return (
    <>
      <p class="small soft" role="status">
        {joined(
          `${total.toLocaleString()} found`,
          total > results.length && `these are the first ${String(results.length)}`,
          Boolean(pending) && `still going through ${count(pending ?? 0, 'jam')}`,
        )}
      </p>
      <SomeRows items={results} first={10} noun="results" empty={pending ? 'None so far.' : empty}>
        {(found) => <Result key={`${found.jam_id} ${found.id}`} found={found} />}
      </SomeRows>
    </>
  );
}

function Result({ found }: { found: Found }) {
  const { likeness, transposed } = found;
  const title = playingName(found);
  const detail = joined(
    likeness !== undefined && `${String(Math.round(likeness * 100))}% alike`,
    transposed !== undefined && transposition(transposed),
    keyAndTempo(found),
    visible(found.name),
  );
  return (
    <Row icon="music" title={title} detail={detail}>
      <HearButton jamId={found.jam_id} span={found} of={title} />
      <OpenLink found={found} />
    </Row>
  );
}

export function OpenLink({ found }: { found: Found }) {
  return (
    <a
      class="button button-quiet button-small"
      href={stretchAddress(found)}
      aria-label={`Open: ${playingName(found)}`}
    >
      Open
    </a>
  );
}
