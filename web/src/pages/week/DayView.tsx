import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { apply } from '../../changes/changes';
import { Button } from '../../components/Button';
import { Icon } from '../../components/Icon';
import { Name } from '../../components/Name';
import { Failure, Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { useTaps } from '../../components/use-taps';
import { dateName } from '../../departure/clock';
import { can } from '../../kept/household';
import { call } from '../../kept/tools';
import type { Day, Entry, Reminder, Run, UnusualDay, Week } from '../../kept/week-types';
import { Asks, isAwaited } from '../../recovery/Asks';
import { count } from '../../text/quantities';
import { clock, onTheClock } from '../../text/times';
import { joined } from '../../text/words';
import { agendaOf, type Item, unnamedIn } from './agenda';
import { open } from './sheet';
import { standingOf } from './standing';
import { daysFrom, hoursOf } from './times';
import { namesOf, senses, states } from './wording';

// A working day's meetings would bury the runs, but one or two are quicker read than unfolded.
const FEWEST_FOLDED = 3;

const concerns = ({ run, entry }: Item, name: string) =>
  run ? run.who === name || run.children.includes(name) : entry.concerns.includes(name);

export function DayView({ week, day, only }: { week: Week; day: Day; only?: string }) {
  const [unfolded, setUnfolded] = useState(false);
  const { date } = day;
  const unusual = day.unusual.filter(({ name }) => !only || name === only);
  const reminders = week.reminders.filter(
    ({ at, who }) => onTheClock(at).date === date && (!only || who === only),
  );
  const items = agendaOf(day).filter((item) => !only || concerns(item, only));
  const adults = namesOf(week, 'adult');
  const isBackdrop = ({ run, entry }: Item) =>
    !run && !only && entry.concerns.length === 1 && adults.includes(entry.concerns[0] ?? '');
  const backdrop = items.filter(isBackdrop).length;
  const folds = backdrop >= FEWEST_FOLDED;
  const near = { [week.date]: 'Today', [daysFrom(week.date, 1)]: 'Tomorrow' }[date];
  return (
    <div id={`day-${date}`} class="week-day" tabIndex={-1}>
      <Section title={dateName(date)} action={near && <Tag tone="good">{near}</Tag>}>
        {unusual.length > 0 && (
          <ul class="cluster">
            {unusual.map((one) => (
              <State key={one.name} day={day} unusual={one} />
            ))}
          </ul>
        )}
        {items.length + reminders.length > 0 ? (
          <ul class="rows card agenda">
            {reminders.map((reminder) => (
              <ReminderRow key={reminder.reminder_id} reminder={reminder} />
            ))}
            {items
              .filter((item) => !folds || unfolded || !isBackdrop(item))
              .map(({ key, run, entry }) =>
                run ? (
                  <RunRow key={key} run={run} />
                ) : (
                  <EventRow key={key} entry={entry} date={date} />
                ),
              )}
            {folds && (
              <li>
                <button
                  type="button"
                  class="agenda-more small"
                  aria-expanded={unfolded}
                  onClick={() => setUnfolded(!unfolded)}
                >
                  {unfolded ? 'Show fewer' : `${count(backdrop, 'more event')} of the adults' own`}
                </button>
              </li>
            )}
          </ul>
        ) : (
          unusual.length === 0 && <p class="small soft">Nothing on.</p>
        )}
      </Section>
    </div>
  );
}

function State({
  day,
  unusual: { name, state, text, event_id },
}: {
  day: Day;
  unusual: UnusualDay;
}) {
  const event = day.events?.find((entry) => entry.event_id === event_id);
  const words = (
    <>
      <Icon name={states[state].icon} />
      <span>
        <strong>{name}:</strong> {text}
      </span>
    </>
  );
  const correct = open({
    is: 'days',
    initial: { who: [name], state: 'usual', from: day.date },
    cause: event,
  });
  return (
    <li>
      {can('approve') ? (
        <button type="button" class="day-state" aria-haspopup="dialog" onClick={correct}>
          {words}
        </button>
      ) : (
        <span class="day-state">{words}</span>
      )}
    </li>
  );
}

interface LineProps {
  when: string;
  title: string;
  detail: string;
  /** Opens it, for those who may change it. */
  onOpen?: () => void;
  children?: ComponentChildren;
}

function Line({ when, title, detail, onOpen, children }: LineProps) {
  const parts = (
    <>
      <span class="agenda-when soft">{when} </span>
      <span class="agenda-what">
        <span class="agenda-title">
          <Name text={title} />{' '}
        </span>
        {detail && <span class="agenda-detail soft">{detail} </span>}
      </span>
      {children}
    </>
  );
  return onOpen && can('approve') ? (
    <button type="button" class="agenda-line" aria-haspopup="dialog" onClick={onOpen}>
      {parts}
      <Icon name="forward" />
    </button>
  ) : (
    <div class="agenda-line">{parts}</div>
  );
}

function RunRow({ run }: { run: Run }) {
  const { tone, label } = standingOf(run);
  // A problem's own card has its asks.
  const isUnsettled =
    !run.problem_id &&
    !run.who &&
    run.status !== 'collected' &&
    run.asks.some((ask) => isAwaited(ask) || ask.state === 'not_sent');
  return (
    <li class="agenda-run">
      <Line
        when={run.when}
        title={run.title}
        detail={joined(unnamedIn(run.title, run.children), run.place)}
        onOpen={open({ is: 'run', runId: run.run_id })}
      >
        <Tag tone={tone}>{label}</Tag>
      </Line>
      {isUnsettled && <Asks runId={run.run_id} asks={run.asks} />}
    </li>
  );
}

function EventRow({ entry, date }: { entry: Entry; date: string }) {
  const { title, sense, concerns, place, is_idle: isIdle } = entry;
  const reading = sense !== 'busy' && sense !== 'activity' && senses[sense];
  return (
    <li class={isIdle ? 'agenda-idle' : undefined}>
      <Line
        when={hoursOf(entry, date)}
        title={title}
        detail={joined(unnamedIn(title, concerns), place, reading || (isIdle && 'Not happening'))}
        onOpen={open({ is: 'event', event: entry })}
      />
    </li>
  );
}

function ReminderRow({ reminder: { at, text, reminder_id } }: { reminder: Reminder }) {
  const { tap, failure } = useTaps();
  const drop = () => call('draft_week', { dismiss: [reminder_id] }).then(apply);
  return (
    <li>
      <Line when={clock(at)} title={text} detail="Your reminder">
        {can('approve') && (
          <Button look="quiet" label={`Drop the reminder: ${text}`} {...tap('drop', drop)}>
            Drop
          </Button>
        )}
      </Line>
      <Failure text={failure} />
    </li>
  );
}
