import { Section } from '../../components/Page';
import { dateName, dayAfter, spoken } from '../../departure/clock';
import { CANNOT_SAY } from '../../departure/outlook';
import type { Summary } from '../../kept/today-types';

interface Props {
  summary: Summary;
  stale: boolean;
  tomorrow: boolean;
}

export function Departure({ summary, stale, tomorrow }: Props) {
  const { departure, setup } = summary;
  if (!departure) {
    return setup.morning ? (
      <Unplanned link="See your routine">{`No morning is planned${tomorrow ? ' for tomorrow' : ''}.`}</Unplanned>
    ) : (
      <Unplanned link="Set up your morning">Kept can get everyone out on time.</Unplanned>
    );
  }

  const { date, deadline, headline, on_time: onTime } = departure;
  const near = { [summary.date]: 'Today', [dayAfter(summary.date)]: 'Tomorrow' };
  const day = near[date] ?? dateName(date);
  return (
    <Section title="Leaving">
      <a class="leaving card padded" href="#/morning">
        <p>
          <span class="small soft">Leave at</span> <strong>{spoken(deadline)}</strong>
        </p>
        <div class="stack-tight">
          <p class={`eyebrow tone-${onTime || stale ? 'quiet' : 'bad'}`}>
            {stale ? 'Not live' : day}
          </p>
          <p>{stale ? CANNOT_SAY : headline}</p>
        </div>
      </a>
    </Section>
  );
}

function Unplanned({ link, children }: { link: string; children: string }) {
  return (
    <Section title="Leaving">
      <p class="rows-empty small soft">
        {children} <a href="#/routine">{link}</a>
      </p>
    </Section>
  );
}
