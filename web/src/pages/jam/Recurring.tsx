import { Section } from '../../components/Page';
import type { Found } from '../../jam/types';
import { keyAndTempo } from '../../jam/wording';
import { count } from '../../text/quantities';
import { dayOn } from '../../text/times';
import { capitalised, joined } from '../../text/words';
import { HearButton } from './HearButton';
import { OpenLink, playingName } from './Results';
import { SomeRows } from './SomeRows';
import { useSearch } from './use-search';

/** Not there until something has come back, as nobody asked for it. */
export function Recurring() {
  const results = useSearch({ find: 'recurring', limit: 20 }).data.value?.results ?? [];
  if (results.length === 0) return null;
  return (
    <Section title="You keep coming back to" lead="Pick a day to hear how you played it then.">
      <SomeRows items={results} first={3} noun="tunes">
        {(tune) => <Tune key={`${tune.jam_id} ${tune.id}`} tune={tune} />}
      </SomeRows>
    </Section>
  );
}

function Tune({ tune }: { tune: Found }) {
  const { days = 0, playings = [] } = tune;
  return (
    <li class="row">
      <div class="tune">
        <strong>Played on {count(days, 'day')}</strong>
        <p class="small soft">
          {joined(count(Math.round(tune.to - tune.from), 'second'), keyAndTempo(tune))}
        </p>
      </div>
      <OpenLink found={tune} />
      <div class="playings cluster">
        {playings.map((playing) => (
          <HearButton
            key={playing.date}
            jamId={playing.jam_id}
            span={playing}
            of={playingName(playing)}
            words={capitalised(dayOn(playing.date))}
          />
        ))}
      </div>
    </li>
  );
}
