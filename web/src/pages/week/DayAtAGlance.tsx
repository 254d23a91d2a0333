import './DayAtAGlance.css';
import { Name } from '../../components/Name';
import { Notice, Tag } from '../../components/Notice';
import { Pending } from '../../components/Page';
import type { Run } from '../../kept/week-types';
import { agendaOf } from './agenda';
import { standingOf } from './standing';
import { hoursOf } from './times';
import { useWeek } from './use-week';

/** Today, to be read from across a room. It takes its size from the text around it. */
export function DayAtAGlance() {
  const live = useWeek({ days: 1 });
  const week = live.data.value;
  const day = week?.days[0];
  if (!week || !day) return <Pending live={live} />;
  const causes = day.unusual.map(({ event_id }) => event_id);
  const items = agendaOf(day).filter(
    ({ run, entry }) => run ?? !(entry.is_idle || causes.includes(entry.event_id)),
  );
  return (
    <section class="glance stack" aria-label="The day">
      {week.blind_spots.map((text) => (
        <Notice key={text} tone="caution">
          <p>{text}</p>
        </Notice>
      ))}
      {day.unusual.length > 0 && (
        <ul class="cluster">
          {day.unusual.map(({ name, text }) => (
            <li key={name} class="glance-state">
              <strong>{name}:</strong> {text}
            </li>
          ))}
        </ul>
      )}
      {items.length > 0 && (
        <ul class="glance-list card">
          {items.map(({ key, run, entry }) => (
            <li key={key}>
              <span class="soft">{run ? run.when : hoursOf(entry, day.date)}</span>
              <strong>
                <Name text={(run ?? entry).title} />
              </strong>
              {run ? <Who run={run} /> : <span class="soft">{entry.concerns.join(', ')}</span>}
            </li>
          ))}
        </ul>
      )}
      {items.length === 0 && week.blind_spots.length === 0 && (
        <p class="soft">Nothing is in the calendar today.</p>
      )}
    </section>
  );
}

function Who({ run }: { run: Run }) {
  const { tone, label } = standingOf(run);
  return <Tag tone={tone}>{label}</Tag>;
}
