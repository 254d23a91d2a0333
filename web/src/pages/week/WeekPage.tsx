import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Tag } from '../../components/Notice';
import { Page, Pending, Section } from '../../components/Page';
import { connectionState } from '../../kept/connection';
import { can } from '../../kept/household';
import type { Week } from '../../kept/week-types';
import { Siblings } from '../../shell/Siblings';
import { DayView } from './DayView';
import { listenersIn } from './MessageDialogs';
import { Outlook } from './Outlook';
import { Questions } from './Questions';
import { open } from './sheet';
import { Sheets } from './Sheets';
import { Suggested } from './Suggested';
import { dateAs } from './times';
import { useWeek } from './use-week';
import { WeekGrid } from './WeekGrid';
import { WeekPicker } from './WeekPicker';

function spanOf({ days }: Week): string {
  const ends = [days[0], days.at(-1)].map(
    (day) => day && dateAs(day.date, { day: 'numeric', month: 'long' }),
  );
  return ends.join(' to ') + (connectionState.value === 'connected' ? '' : ' · not live');
}

/** `item` is the first day. Without it, the week runs from today to this day next week. */
export function WeekPage({ item }: { item?: string }) {
  const live = useWeek(item ? { date: item, days: 7 } : {});
  const [only, setOnly] = useState<string>();
  const week = live.refusal.value ? undefined : live.data.value;
  const first = week?.days[0]?.date;
  if (!week || !first) {
    return (
      <Page wide title="Week" back={item ? { href: '#/week', label: 'This week' } : undefined}>
        <Siblings />
        <Pending live={live} />
      </Page>
    );
  }
  return (
    <Page
      wide
      title="Week"
      lead={spanOf(week)}
      action={<WeekPicker first={first} today={week.date} />}
    >
      <Siblings />
      <Outlook week={week} />
      <Suggested />
      <Questions week={week} />
      <Section
        title="Who is on what"
        action={week.simulated && <Tag tone="caution">Simulated</Tag>}
      >
        <WeekGrid week={week} only={only} onOnly={setOnly} />
        {can('approve') && <Tools week={week} date={first} />}
      </Section>
      {only && (
        <p class="cluster" role="status">
          Showing only {only}'s days.
          <Button small look="quiet" onClick={() => setOnly(undefined)}>
            Show everyone
          </Button>
        </p>
      )}
      {week.days.map((day) => (
        <DayView key={day.date} week={week} day={day} only={only} />
      ))}
      <Sheets week={week} />
    </Page>
  );
}

function Tools({ week, date }: { week: Week; date: string }) {
  return (
    <div class="cluster week-tools">
      <Button small icon="person" onClick={open({ is: 'days', initial: { from: date } })}>
        Away or sick
      </Button>
      <Button small icon="plus" onClick={open({ is: 'add', date })}>
        Add an event
      </Button>
      <Button small icon="look" label="Find an event" onClick={open({ is: 'find' })}>
        Find
      </Button>
      <Button small icon="bell" onClick={open({ is: 'remind', date })}>
        Remind
      </Button>
      {listenersIn(week).length > 0 && (
        <Button small icon="mail" onClick={open({ is: 'tell' })}>
          Tell someone
        </Button>
      )}
    </div>
  );
}
