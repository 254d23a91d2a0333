import './DayAtAGlance.css';
import { Name } from '../../components/Name';
import { Notice, Tag } from '../../components/Notice';
import { Pending } from '../../components/Page';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import type { Run } from '../../kept/week-types';
import { agendaOf, isBehind, type Item, unnamedIn } from './agenda';
import { standingOf } from './standing';
import { hoursOf } from './times';
import { useEachMinute, useWeek } from './use-week';

/** Today, to be read from across a room. It takes its size from the text around it. */
export function DayAtAGlance() {
  const live = useWeek({ days: 1 });
  const clock = useLive('week', () => call('get_today', {}));
  useEachMinute(clock);
  const now = clock.data.value;
  const week = live.data.value;
  const day = week?.days[0];
  if (!week || !day || !now) return <Pending live={day ? clock : live} />;
  const items = agendaOf(day).filter(({ entry }) => !entry?.is_idle);
  const earlier = items.filter((item) => isBehind(item, `${now.date} ${now.now}`));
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
      <Items
        label="Still to come"
        items={items.filter((item) => !earlier.includes(item))}
        date={day.date}
      />
      {earlier.length > 0 && (
        <div class="glance-earlier stack-tight">
          <p class="soft">
            {earlier.length === items.length ? "That's all for today. Earlier:" : 'Earlier today'}
          </p>
          <Items isPast label="Earlier today" items={earlier} date={day.date} />
        </div>
      )}
      {items.length === 0 && week.blind_spots.length === 0 && (
        <p class="soft">Nothing is in the calendar today.</p>
      )}
    </section>
  );
}

interface ItemsProps {
  label: string;
  items: Item[];
  date: string;
  isPast?: boolean;
}

function Items({ label, items, date, isPast }: ItemsProps) {
  if (items.length === 0) return null;
  return (
    <ul class="glance-list card" aria-label={label}>
      {items.map(({ key, run, entry }) => (
        <li key={key}>
          <span class="soft">{run ? run.when : hoursOf(entry, date)}</span>
          <strong>
            <Name text={(run ?? entry).title} />
          </strong>
          {run ? (
            <Who run={run} isPast={isPast} />
          ) : (
            <span class="soft">{unnamedIn(entry.title, entry.concerns)}</span>
          )}
        </li>
      ))}
    </ul>
  );
}

function Who({ run, isPast }: { run: Run; isPast?: boolean }) {
  // "Nobody yet" would say that a child is still waiting, when Kept was only never told who went.
  if (isPast && run.status === 'open') return <span />;
  const { tone, label } = standingOf(run);
  return <Tag tone={tone}>{label}</Tag>;
}
