import './RanOver.css';
import { Button } from '../components/Button';
import { Notice } from '../components/Notice';
import { can } from '../kept/household';
import { titleAndDoer } from './outlook';
import type { PartProps } from './part';

/** A late tick may mean a late task, or only that nobody was near a screen. */
export function RanOver({ today, changer }: PartProps) {
  const id = today.ran_over;
  if (!id || !can('report')) return null;
  return (
    <Notice tone={today.status === 'INFEASIBLE' ? 'caution' : 'quiet'} icon="clock">
      <div class="ran-over">
        <p>
          <strong>{titleAndDoer(today.routine, id)}</strong> was ticked late, so what follows it has
          moved.
        </p>
        <Button small unavailable={changer.busy} onClick={() => changer.send({ on_time: [id] })}>
          It was done on time
        </Button>
      </div>
    </Notice>
  );
}
