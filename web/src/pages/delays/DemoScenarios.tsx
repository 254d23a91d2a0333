import { Button } from '../../components/Button';
import { Disclosure } from '../../components/Disclosure';
import { type Option, RadioField } from '../../components/Fields';
import { Failure } from '../../components/Notice';
import { can } from '../../kept/household';
import type { Context, Mishap, Scenario } from '../../kept/recovery-types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';

const FAULTS: Option<Mishap>[] = [
  { value: 'none', label: 'Nothing goes wrong' },
  { value: 'provider_fails', label: 'The first provider fails' },
  { value: 'read_back_fails', label: 'Reading a change back fails' },
  { value: 'contact_declines', label: 'The contact says no' },
  { value: 'contact_silent', label: "The contact doesn't answer" },
];

export function DemoScenarios({ context, onReset }: { context: Context; onReset: () => void }) {
  const request = useRequest();
  const { scenarios, fault = 'none' } = context;
  const current = scenarios?.find(({ scenario }) => scenario === context.scenario)?.scenario;
  if (!current || !scenarios || !can('propose')) return null;
  const play = (scenario: Scenario, withFault?: Mishap) =>
    request.send(() => call('set_demo_scenario', { scenario, fault: withFault }));
  return (
    <section class="scenarios" aria-label="Simulated scenarios">
      <div class="cluster">
        {scenarios.map(({ scenario, title }) => (
          <button
            key={scenario}
            type="button"
            class={`button button-small button-${scenario === current ? 'primary' : 'plain'}`}
            aria-pressed={scenario === current}
            onClick={() => play(scenario)}
          >
            {title}
          </button>
        ))}
        <Button
          small
          look="quiet"
          icon="repeat"
          onClick={() => request.send(() => call('reset_demo_scenario', {}).then(onReset))}
        >
          Reset demo
        </Button>
      </div>
      <Disclosure
        summary={
          fault === 'none'
            ? 'Make something go wrong'
            : FAULTS.find(({ value }) => value === fault)?.label
        }
      >
        <RadioField
          label="Start this scenario again, and this time"
          options={FAULTS}
          value={fault}
          onChange={(chosen) => play(current, chosen)}
        />
      </Disclosure>
      <Failure text={request.failure} />
    </section>
  );
}
