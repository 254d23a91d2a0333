import './WeekGrid.css';
import { dateName, spokenApart } from '../../departure/clock';
import type { Day, Run, Week } from '../../kept/week-types';
import { onTheClock } from '../../text/times';
import { runsOf } from './agenda';
import { standingOf } from './standing';
import { dateAs } from './times';
import { namesOf, states } from './wording';

interface Props {
  week: Week;
  /** The one person whose days are listed below. */
  only?: string;
  onOnly: (name: string | undefined) => void;
}

function goTo(date: string): void {
  const day = document.getElementById(`day-${date}`);
  day?.focus({ preventScroll: true });
  day?.scrollIntoView();
}

/** Nobody is on it and it names no child, so it is in no person's row. */
const isNobodys = ({ who, children }: Run) => !who && children.length === 0;

/** The whole week on one screen: how each person's days are, and their runs. */
export function WeekGrid({ week, only, onOnly }: Props) {
  const runs = runsOf(week);
  const helpers = namesOf(week, 'helper').filter((name) => runs.some(({ who }) => who === name));
  const names = [...namesOf(week, 'adult'), ...helpers, ...namesOf(week, 'child')];
  return (
    <div class="week-grid card">
      <table aria-label="Each person's days and runs">
        <thead>
          <tr>
            <td />
            {week.days.map(({ date }) => (
              <th key={date} scope="col" aria-current={date === week.date ? 'date' : undefined}>
                <button type="button" title={`Go to ${dateName(date)}`} onClick={() => goTo(date)}>
                  <span>{dateAs(date, { weekday: 'short' })}</span>{' '}
                  <strong>{Number(date.slice(8))}</strong>
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name) => (
            <tr key={name}>
              <th scope="row">
                <button
                  type="button"
                  aria-pressed={name === only}
                  title={`Show only ${name}'s days`}
                  onClick={() => onOnly(name === only ? undefined : name)}
                >
                  {name}
                </button>
              </th>
              {week.days.map((day) => (
                <Cell key={day.date} day={day} name={name} />
              ))}
            </tr>
          ))}
          {runs.some(isNobodys) && (
            <tr>
              <th scope="row">
                <span class="soft">Open</span>
              </th>
              {week.days.map((day) => (
                <td key={day.date}>
                  <Times runs={day.runs.filter(isNobodys)} />
                </td>
              ))}
            </tr>
          )}
        </tbody>
      </table>
      {runs.length > 0 && (
        <p class="week-key" aria-hidden="true">
          <span class="week-time tone-good">Covered</span>
          <span class="week-time tone-caution">Asked</span>
          <span class="week-time tone-quiet">Nobody yet</span>
          <span class="week-time tone-bad">Nobody free</span>
        </p>
      )}
    </div>
  );
}

function Cell({ day, name }: { day: Day; name: string }) {
  const unusual = day.unusual.find((one) => one.name === name);
  return (
    <td class={unusual && 'week-unusual'}>
      {unusual && (
        <span title={unusual.text}>
          <span class="week-long">{states[unusual.state].label}</span>
          <span class="week-short">{states[unusual.state].short}</span>
        </span>
      )}
      <Times
        runs={day.runs.filter(({ who, children }) => who === name || children.includes(name))}
      />
    </td>
  );
}

function Times({ runs }: { runs: Run[] }) {
  return (
    <>
      {runs.map((run) => (
        <span
          key={run.run_id}
          class={`week-time tone-${standingOf(run).tone}`}
          title={`${run.title}, ${run.when}: ${standingOf(run).label}`}
        >
          {spokenApart(onTheClock(run.due).time).figures}
          <span class="unseen">: {standingOf(run).label}. </span>
        </span>
      ))}
    </>
  );
}
