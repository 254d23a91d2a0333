import './PersonCard.css';
import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { spoken } from '../../departure/clock';
import { departuresOf } from '../../departure/departures';
import { DraftDialog } from '../../departure/DraftDialog';
import { nameOf, slotsOf, taskIn, titleOf } from '../../departure/outlook';
import { useChanges } from '../../departure/use-changes';
import { useSettling } from '../../departure/use-settling';
import { wordsFor } from '../../departure/wording';
import type { PersonBoard, Today } from '../../kept/departure-types';
import { can } from '../../kept/household';

interface Props {
  today: Today;
  row: PersonBoard;
  stale: boolean;
  /** For the page to send, as the last to leave takes the cards away, and Undo must stay. */
  onLeft: () => void;
}

export function PersonCard({ today, row: { person, now, next }, stale, onLeft }: Props) {
  const changer = useChanges(today);
  const [ticked, setTicked] = useState('');

  const { routine } = today;
  const name = nameOf(person);
  const title = (id: string) => titleOf(routine, id);
  const isTheirs = (id: string) => taskIn(routine, id)?.uses.includes(person);
  const current = now ?? next;
  const following = slotsOf(today).find(
    ({ task, offset }) => current && offset > current.offset && isTheirs(task),
  );
  const gone = today.gone.includes(person);
  const departure = departuresOf(today).find(({ who }) => who.includes(person));
  const unreported = gone ? [] : today.not_reported.filter(isTheirs);
  const lastUnreported = unreported.at(-1);
  const toTick = current?.task ?? lastUnreported;
  const reporting = can('report');
  const settling = useSettling(JSON.stringify([toTick, lastUnreported, changer.busy]));
  const canLeave = !gone && !toTick && !today.stays_in;
  const undo = taskIn(routine, ticked)?.done ? changer.outcome?.undo : undefined;

  const doneButton = (id: string) => ({
    label: `Done: ${title(id)} (${name})`,
    unavailable: stale || settling,
    onClick() {
      setTicked(id);
      changer.send({ done: [id] });
    },
  });

  return (
    <section class={stale || gone ? 'person person-faint card' : 'person card'} aria-label={name}>
      <div class="person-name">
        <h2>{name}</h2>
        {departure && !gone && (
          <p class="person-when">
            {wordsFor(today).own} {spoken(departure.at)}
          </p>
        )}
      </div>
      <div class="person-now">
        {current ? (
          <>
            <p class="person-when">
              {now ? `Now, until ${spoken(now.end)}` : `At ${spoken(current.start)}`}
            </p>
            <p class="person-task">{title(current.task)}</p>
          </>
        ) : (
          <>
            {!gone && (
              <p class="person-when">{lastUnreported ? 'Not reported' : 'Nothing planned'}</p>
            )}
            <p class="person-task">
              {lastUnreported ? `${title(lastUnreported)}?` : restOf(today, person)}
            </p>
          </>
        )}
        {following && (
          <p class="person-next">
            Next: <strong>{title(following.task)}</strong> <span>at {spoken(following.start)}</span>
          </p>
        )}
      </div>
      {reporting && toTick && (
        <div class="person-done">
          <Button look="primary" icon="check" busy={changer.busy} {...doneButton(toTick)}>
            Done
          </Button>
        </div>
      )}
      {reporting && canLeave && (
        <div class="person-done">
          <Button
            icon="arrow"
            label={`Left: ${name}`}
            unavailable={stale || settling}
            onClick={onLeft}
          >
            Left
          </Button>
        </div>
      )}
      <div class="person-notes">
        <Failure text={changer.failure} />
        {undo && (
          <p>
            <span class="person-reported" role="status">
              Ticked: {title(ticked)}
            </span>
            <Button
              icon="undo"
              label={`Undo: ${title(ticked)} (${name})`}
              unavailable={stale || changer.busy}
              onClick={() => changer.undo(undo)}
            >
              Undo
            </Button>
          </p>
        )}
        {current && lastUnreported && (
          <p>
            <span>
              Not reported: {title(lastUnreported)}
              {unreported.length > 1 && ` and ${String(unreported.length - 1)} more`}
            </span>
            {reporting && (
              <Button icon="check" {...doneButton(lastUnreported)}>
                Done
              </Button>
            )}
          </p>
        )}
      </div>
      {changer.draft && <DraftDialog draft={changer.draft} onClose={changer.closeDraft} />}
    </section>
  );
}

/** With no plan at all, an empty slot doesn't mean that someone is ready. */
function restOf(today: Today, person: string): string {
  if (today.gone.includes(person)) return 'Has left';
  const owed = today.routine.tasks.filter(
    ({ uses, done, skipped, optional }) => uses.includes(person) && !done && !skipped && !optional,
  );
  return owed.length === 0 ? wordsFor(today).ready : 'No plan yet';
}
