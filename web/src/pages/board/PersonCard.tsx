import './PersonCard.css';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { spoken } from '../../departure/clock';
import { DraftDialog } from '../../departure/DraftDialog';
import { isNear, nameOf, slotsOf, taskIn, titleOf } from '../../departure/outlook';
import { useChanges } from '../../departure/use-changes';
import type { PersonBoard, Today } from '../../kept/departure-types';
import { can } from '../../kept/household';

/** Done moves on to the next task, which the second half of a double tap must not tick. */
const SETTLE_MS = 1200;

interface Props {
  today: Today;
  row: PersonBoard;
  stale: boolean;
}

export function PersonCard({ today, row: { person, now, next }, stale }: Props) {
  const changer = useChanges();
  const [settling, setSettling] = useState(false);
  const [ticked, setTicked] = useState('');
  useEffect(() => {
    if (changer.busy || !settling) return;
    const timer = setTimeout(setSettling, SETTLE_MS, false);
    return () => clearTimeout(timer);
  }, [changer.busy, settling]);

  const { routine } = today;
  const name = nameOf(person);
  const title = (id: string) => titleOf(routine, id);
  const isTheirs = (id: string) => taskIn(routine, id)?.uses.includes(person);
  const current = now ?? next;
  const following = slotsOf(today).find(
    ({ task, offset }) => current && offset > current.offset && isTheirs(task),
  );
  const unreported = today.not_reported.filter(isTheirs);
  const lastUnreported = unreported.at(-1);
  const toTick = current?.task ?? lastUnreported;
  const reporting = can('report') && isNear(today);
  const undo = taskIn(routine, ticked)?.done ? changer.outcome?.undo : undefined;

  const doneButton = (id: string) => ({
    label: `Done: ${title(id)} (${name})`,
    unavailable: stale || settling,
    onClick() {
      setSettling(true);
      setTicked(id);
      changer.send({ done: [id] });
    },
  });

  return (
    <section class={stale ? 'person person-stale card' : 'person card'} aria-label={name}>
      <h2>{name}</h2>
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
            <p class="person-when">{lastUnreported ? 'Not reported' : 'Nothing planned'}</p>
            <p class="person-task">
              {lastUnreported ? `${title(lastUnreported)}?` : restOf(today, person)}
            </p>
          </>
        )}
        {following && (
          <p class="person-next">
            Next: <strong>{title(following.task)}</strong> at&nbsp;{spoken(following.start)}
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
      <div class="person-notes">
        <Failure text={changer.failure} />
        {undo && (
          <p>
            <span role="status">Ticked: {title(ticked)}</span>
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
            {reporting && <Button {...doneButton(lastUnreported)}>Done</Button>}
          </p>
        )}
      </div>
      {changer.draft && <DraftDialog draft={changer.draft} onClose={changer.closeDraft} />}
    </section>
  );
}

/** With no plan at all, an empty slot doesn't mean that someone is ready. */
function restOf({ routine }: Today, person: string): string {
  const owed = routine.tasks.filter(
    ({ uses, done, skipped, optional }) => uses.includes(person) && !done && !skipped && !optional,
  );
  return owed.length === 0 ? 'Ready!' : 'No plan yet';
}
