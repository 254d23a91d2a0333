import './BoardPage.css';
import { useEffect } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { Page, Pending } from '../../components/Page';
import { NoMorning } from '../../departure/NoMorning';
import { useDeparture } from '../../departure/use-departure';
import { can, waitingCount } from '../../kept/household';
import { hasMorning } from '../../kept/results';
import { today } from '../../kept/today';
import { count } from '../../text/quantities';
import { Countdown } from './Countdown';
import { PersonCard } from './PersonCard';
import { useWakeLock } from './use-wake-lock';

function leaveFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
}

export function BoardPage() {
  const { live, reading, stale } = useDeparture();
  useWakeLock();
  useEffect(() => leaveFullScreen, []);
  if (!hasMorning(reading)) {
    return (
      <Page title="Kitchen board">
        <Asked />
        {reading ? <NoMorning /> : <Pending live={live} />}
      </Page>
    );
  }

  const plain = today.data.value?.countdown ?? false;
  // The whole page, not just the board, so that the microphone and any warning stay in view.
  const fullScreen = document.fullscreenEnabled && (
    <div class="board-full-screen">
      <Button small icon="screen" onClick={() => void document.documentElement.requestFullscreen()}>
        Full screen
      </Button>
    </div>
  );
  return (
    <Page wide title="Kitchen board" action={fullScreen}>
      <div class={plain ? 'board board-plain' : 'board'}>
        <Countdown today={reading} stale={stale} plain={plain} />
        {!plain && (
          <div class="board-people">
            {reading.board.map((row) => (
              <PersonCard key={reading.date + row.person} today={reading} row={row} stale={stale} />
            ))}
          </div>
        )}
        {/* Last, so that it never moves a Done from under a finger. */}
        <Asked />
      </div>
    </Page>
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
