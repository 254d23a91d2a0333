import { useEffect } from 'preact/hooks';
import { Button } from '../../components/Button';
import { isNear } from '../../departure/outlook';
import type { Today } from '../../kept/departure-types';
import { useLive } from '../../kept/live';
import { hasMorning } from '../../kept/results';
import { call } from '../../kept/tools';
import { visible } from '../../text/words';

/** Other routines that are on at the same time, as when one school opens late. */
export function AlsoOn({ today, onChoose }: { today: Today; onChoose: (name: string) => void }) {
  const { date, routine, routines } = today;
  const live = useLive('departure', async () => {
    const others = routines.filter((name) => name !== routine.id);
    const readings = await Promise.all(
      others.map((name) => call('read_departure', { date, routine: name })),
    );
    return readings
      .filter(hasMorning)
      .filter(isNear)
      .map((other) => other.routine.id);
  });
  useEffect(live.reload, [today.now, routine.id, routines.join()]);
  return (
    <>
      {live.data.value
        ?.filter((name) => name !== routine.id)
        .map((name) => (
          <Button key={name} small icon="repeat" onClick={() => onChoose(name)}>
            Show {visible(name)}
          </Button>
        ))}
    </>
  );
}
