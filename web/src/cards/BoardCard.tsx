import { useEffect, useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { dateName, spoken } from '../departure/clock';
import { departuresOf, targetOf } from '../departure/departures';
import {
  isNear,
  nameOf,
  namesOf,
  slotsOf,
  standingOf,
  taskIn,
  titleOf,
} from '../departure/outlook';
import { wordsFor } from '../departure/wording';
import type { Reading, Today } from '../kept/departure-types';
import { hasMorning } from '../kept/results';
import { useRequest } from '../kept/use-request';
import { Frame } from './Frame';
import { callTool } from './host';

const TASKS_EACH = 4;

/** A card is a snapshot, so it says when it was read and never counts down by itself. */
export function BoardCard({ given }: { given?: Reading }) {
  const [today, setToday] = useState(given);
  const request = useRequest();
  const refresh = () =>
    request.send(async () =>
      setToday(await callTool('read_departure', { routine: today?.routine?.id })),
    );
  useEffect(() => {
    if (!given) refresh();
  }, []);
  if (!hasMorning(today)) {
    const title = today ? 'No morning is planned.' : (request.failure ?? 'One moment…');
    return <Frame eyebrow="Morning" title={title} />;
  }

  const { label, tone } = standingOf(today);
  const { at, minutes } = targetOf(today);
  const counting = isNear(today) && minutes >= 0;
  const deadline = spoken(at);
  return (
    <Frame
      eyebrow={counting ? label : `${dateName(today.date)} · ${label}`}
      tone={tone}
      title={today.headline}
      unreal={today.demo && 'Simulated'}
      aside={
        <p class={`figure tone-${tone}`}>
          <strong>{counting ? minutes : deadline}</strong>{' '}
          {counting ? `min until ${deadline}` : today.stays_in ? 'finish' : 'leave'}
        </p>
      }
    >
      <div class="tiles">
        {today.board.map(({ person }) => (
          <Person key={person} today={today} person={person} />
        ))}
      </div>
      {today.absent.length > 0 && (
        <p class="small soft">Not taking part: {namesOf(today.absent)}</p>
      )}
      <Failure text={request.failure} />
      <footer>
        <p class="small soft">As of {spoken(today.now)}</p>
        <Button small icon="repeat" busy={request.busy} onClick={refresh}>
          Refresh
        </Button>
      </footer>
    </Frame>
  );
}

function Person({ today, person }: { today: Today; person: string }) {
  const { routine } = today;
  const isTheirs = (id: string) => taskIn(routine, id)?.uses.includes(person);
  const slots = slotsOf(today).filter(({ task }) => isTheirs(task));
  const current = today.board.find((row) => row.person === person)?.now?.task;
  const unreported = today.not_reported.filter(isTheirs).map((id) => titleOf(routine, id));
  const gone = today.gone.includes(person);
  const departure = departuresOf(today).find(({ who }) => who.includes(person));
  return (
    <section class="card tile" aria-label={nameOf(person)}>
      <h2>{nameOf(person)}</h2>
      {departure && !gone && (
        <p class="small soft">
          {wordsFor(today).own} at {spoken(departure.at)}
        </p>
      )}
      <ol class="slots">
        {slots.slice(0, TASKS_EACH).map(({ task, start }) => (
          <li key={task} aria-current={task === current}>
            <span>{task === current ? 'Now' : spoken(start)}</span> {titleOf(routine, task)}
          </li>
        ))}
      </ol>
      {slots.length === 0 && <p class="soft">{gone ? 'Has left' : 'Nothing planned'}</p>}
      {slots.length > TASKS_EACH && <p class="small soft">and {slots.length - TASKS_EACH} more</p>}
      {unreported.length > 0 && <p class="small soft">Not reported: {unreported.join(', ')}</p>}
    </section>
  );
}
