import './BoardPage.css';
import { useRef } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Page, Pending } from '../../components/Page';
import { NoMorning } from '../../departure/NoMorning';
import { useDeparture } from '../../departure/use-departure';
import { Countdown } from './Countdown';
import { PersonCard } from './PersonCard';
import { useWakeLock } from './use-wake-lock';

export function BoardPage() {
  const { live, reading, stale } = useDeparture();
  const board = useRef<HTMLDivElement>(null);
  useWakeLock();
  if (!reading?.has_morning)
    return <Page title="Kitchen board">{reading ? <NoMorning /> : <Pending live={live} />}</Page>;

  const fullScreen = document.fullscreenEnabled && (
    <div class="board-full-screen">
      <Button small icon="screen" onClick={() => void board.current?.requestFullscreen()}>
        Full screen
      </Button>
    </div>
  );
  return (
    <Page wide title="Kitchen board" action={fullScreen}>
      <div class="board" ref={board}>
        <Countdown today={reading} stale={stale} />
        <div class="board-people">
          {reading.board.map((row) => (
            <PersonCard key={reading.date + row.person} today={reading} row={row} stale={stale} />
          ))}
        </div>
      </div>
    </Page>
  );
}
