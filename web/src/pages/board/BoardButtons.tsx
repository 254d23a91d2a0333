import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { Choices, CHOICES_LEAD } from '../../departure/Choices';
import { namesOf, titleAndDoer } from '../../departure/outlook';
import type { PartProps } from '../../departure/part';
import { Reports } from '../../departure/Reports';
import { can } from '../../kept/household';

export function BoardButtons({ today, changer, stale }: PartProps & { stale: boolean }) {
  const [choosing, setChoosing] = useState(false);
  const close = () => setChoosing(false);
  const late = today.status === 'INFEASIBLE';
  const ranOver = today.ran_over;
  useEffect(close, [late]);
  return (
    <div class="cluster" role="group" aria-label="Tell Kept">
      {late && (
        <Button
          small
          look="primary"
          icon="detour"
          unavailable={stale}
          onClick={() => setChoosing(true)}
        >
          Ways out
        </Button>
      )}
      {can('report') && <Reports today={today} changer={changer} stale={stale} />}
      {can('report') && ranOver && (
        <Button
          small
          icon="check"
          unavailable={stale}
          onClick={() => changer.send({ on_time: [ranOver] })}
        >
          {titleAndDoer(today.routine, ranOver)} was done on time
        </Button>
      )}
      {today.absent.length > 0 && (
        <p class="small soft">Not taking part: {namesOf(today.absent)}</p>
      )}
      {choosing && (
        <Dialog title="Ways out" onClose={close}>
          <p class="soft" tabIndex={-1}>
            {CHOICES_LEAD}
          </p>
          <Choices today={today} changer={changer} onChosen={close} />
        </Dialog>
      )}
    </div>
  );
}
