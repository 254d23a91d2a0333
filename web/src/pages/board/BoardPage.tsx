import './BoardPage.css';
import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { Page, Pending } from '../../components/Page';
import { useWakeLock } from '../../components/use-wake-lock';
import { dateNow } from '../../departure/clock';
import { JobsLeft } from '../../departure/JobsLeft';
import { NoMorning } from '../../departure/NoMorning';
import { Outcome } from '../../departure/Outcome';
import { isNear } from '../../departure/outlook';
import type { PartProps } from '../../departure/part';
import { useChanges } from '../../departure/use-changes';
import { useDeparture } from '../../departure/use-departure';
import { can, waitingCount } from '../../kept/household';
import { hasMorning } from '../../kept/results';
import { today as summary } from '../../kept/today';
import { count } from '../../text/quantities';
import { DayAtAGlance } from '../week/DayAtAGlance';
import { AlsoOn } from './AlsoOn';
import { BoardButtons } from './BoardButtons';
import { Countdown } from './Countdown';
import { DayBanner } from './DayBanner';
import { PersonCard } from './PersonCard';

/** From this many, each has a line instead of a card, so that all fit on a tablet. */
const MANY_PEOPLE = 4;

/** How long the last tap's outcome stays, as nobody tidies a wall screen. */
const OUTCOME_MS = 30_000;

function leaveFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
}

export function BoardPage() {
  const [chosen, setChosen] = useState<string>();
  const { live, reading, stale } = useDeparture(chosen);
  const next = hasMorning(reading) ? reading : undefined;
  const today = next && isNear(next) ? next : undefined;
  const changer = useChanges(today);
  useWakeLock();
  useEffect(() => leaveFullScreen, []);
  // Nobody is there to switch a wall screen back once the chosen routine is over.
  useEffect(() => {
    if (!today) setChosen(undefined);
  }, [today === undefined]);
  useEffect(() => {
    if (!changer.outcome) return;
    const timer = setTimeout(() => changer.dismiss(), OUTCOME_MS);
    return () => clearTimeout(timer);
  }, [changer.outcome]);

  const action = (
    <div class="cluster">
      {today && <AlsoOn today={today} onChoose={setChosen} />}
      {/* The whole page, not just the board, so that the microphone and any warning stay in view. */}
      {document.fullscreenEnabled && (
        <div class="board-full-screen">
          <Button
            small
            icon="screen"
            onClick={() => void document.documentElement.requestFullscreen()}
          >
            Full screen
          </Button>
        </div>
      )}
    </div>
  );
  return (
    <Page wide title="Kitchen board" action={action}>
      {!reading && <Pending live={live} />}
      {today && <Routine today={today} changer={changer} stale={stale} />}
      {reading && !today && (
        <div key={next && dateNow(next)} class="board">
          {next && <DayBanner next={next} stale={stale} />}
          <div class="board-day">
            <DayAtAGlance />
          </div>
          {!next && <NoMorning />}
        </div>
      )}
      {/* Last, so that they never move a Done from under a finger. */}
      <Asked />
      <Outcome changer={changer} />
    </Page>
  );
}

function Routine({ today, changer, stale }: PartProps & { stale: boolean }) {
  const plain = summary.data.value?.countdown ?? false;
  const { board, date, routine } = today;
  return (
    <div class={plain ? 'board board-plain' : 'board'}>
      <Countdown today={today} stale={stale} plain={plain} />
      {!plain && (
        <>
          <div class={board.length < MANY_PEOPLE ? 'board-people' : 'board-people board-lines'}>
            {board.map((row) => (
              <PersonCard
                key={date + routine.id + row.person}
                today={today}
                row={row}
                stale={stale}
                onLeft={() => changer.send({ gone: [row.person] })}
              />
            ))}
          </div>
          <BoardButtons today={today} changer={changer} stale={stale} />
          {!stale && <JobsLeft today={today} changer={changer} />}
        </>
      )}
      {!plain && today.minutes_in < 0 && (
        <div class="board-day">
          <DayAtAGlance />
        </div>
      )}
    </div>
  );
}

/** Not what it is, which may be private, and nothing to tap. */
function Asked() {
  if (can('approve') || waitingCount.value === 0) return null;
  return (
    <Notice tone="caution" icon="clock" role="status">
      <p>
        <strong>I've asked a grown-up</strong> about {count(waitingCount.value, 'thing')}. Nothing
        happens until they say yes.
      </p>
    </Notice>
  );
}
