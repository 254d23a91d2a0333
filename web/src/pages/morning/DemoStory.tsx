import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import type { Changes } from '../../kept/departure-types';
import { can } from '../../kept/household';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import type { PartProps } from './part';

const SLIP: Changes = {
  now: '07:48',
  done: ['lunches', 'alex-wash'],
  blocks: [{ resource: 'bathroom', from: '07:48', to: '07:52' }],
};

/** The slip goes through the same tool as any report, so the answer is the solver's own. */
export function DemoStory({ today, changer }: PartProps) {
  const resetting = useRequest();
  if (!can('propose')) return null;
  const atTheStart = today.now === '07:40';
  const reset = () => call('reset_demo_scenario', {}).then(changer.dismiss);
  return (
    <section class="demo-story" aria-label="The demo's story">
      <p class="small soft">
        {atTheStart
          ? 'Sam and Alex share one bathroom. See what happens when it is taken at 7:48.'
          : 'The clock stands still in this simulated morning. Reset brings back 7:40.'}
      </p>
      {atTheStart && (
        <Button small look="primary" busy={changer.busy} onClick={() => changer.send(SLIP)}>
          Play the 7:48 slip
        </Button>
      )}
      <Button small icon="repeat" busy={resetting.busy} onClick={() => resetting.send(reset)}>
        Reset demo
      </Button>
      <Failure text={resetting.failure} />
    </section>
  );
}
