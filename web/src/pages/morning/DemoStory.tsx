import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { spoken } from '../../departure/clock';
import type { Changes } from '../../kept/departure-types';
import { can } from '../../kept/household';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import type { PartProps } from '../../departure/part';

const START = '07:40';
const SLIP_AT = '07:48';
const SLIP: Changes = {
  now: SLIP_AT,
  done: ['lunches', 'alex-wash'],
  blocks: [{ resource: 'bathroom', from: SLIP_AT, to: '07:52' }],
};

/** The slip goes through the same tool as any report, so the answer is the solver's own. */
export function DemoStory({ today, changer }: PartProps) {
  const resetting = useRequest();
  if (!can('propose')) return null;
  const atTheStart = today.now === START;
  const reset = () => call('reset_demo_scenario', {}).then(changer.dismiss);
  return (
    <section class="demo-story" aria-label="The demo's story">
      <p class="small soft">
        {atTheStart
          ? `Sam and Alex share one bathroom. See what happens when it is taken at ${spoken(SLIP_AT)}.`
          : `The clock stands still in this simulated morning. Reset brings back ${spoken(START)}.`}
      </p>
      {atTheStart && (
        <Button small look="primary" busy={changer.busy} onClick={() => changer.send(SLIP)}>
          Play the {spoken(SLIP_AT)} slip
        </Button>
      )}
      <Button small icon="repeat" busy={resetting.busy} onClick={() => resetting.send(reset)}>
        Reset demo
      </Button>
      <Failure text={resetting.failure} />
    </section>
  );
}
