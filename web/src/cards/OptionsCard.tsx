import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Failure, Tag } from '../components/Notice';
import { Refused } from '../kept/failures';
import type { RecoveryOption } from '../kept/recovery-types';
import { hasPlan } from '../kept/results';
import type { Result } from '../kept/schema';
import type { Plan } from '../kept/types';
import { useRequest } from '../kept/use-request';
import { arrivalText } from '../recovery/wording';
import { length, money } from '../text/quantities';
import { capitalised, joined } from '../text/words';
import { Frame } from './Frame';
import { callTool } from './host';
import { PlanCard } from './PlanCard';

type Choices = Result<'prepare_recovery_context' | 'find_pickup_options'>;

function spare({ buffer_minutes: minutes }: RecoveryOption): string {
  if (minutes === 0) return 'nothing spare';
  return `${length(Math.abs(minutes))} ${minutes > 0 ? 'spare' : 'late'}`;
}

/** Choosing only proposes. What will be sent or moved is then shown, to approve or decline. */
export function OptionsCard({ choices }: { choices: Choices }) {
  const { options, simulated, recommendation, currency, date } = choices;
  const [plan, setPlan] = useState<Plan>();
  const request = useRequest();
  if (plan)
    return <PlanCard plans={[plan]} simulated={simulated} back={() => setPlan(undefined)} />;

  const choose = ({ option_id }: RecoveryOption) =>
    request.send(async () => {
      const proposal = await callTool('propose_recovery_plan', { option_id });
      if (!hasPlan(proposal)) throw new Refused(proposal.speech);
      setPlan(proposal);
    });
  return (
    <Frame
      eyebrow={('disruption' in choices && choices.disruption?.summary) || 'Delays'}
      title={recommendation ? 'What can still work' : 'Nothing works within these limits'}
      unreal={simulated && 'Simulated'}
    >
      <Failure text={request.failure} />
      <ul class="card items">
        {options.map((option) => (
          <li key={option.option_id} class={option.eligible ? undefined : 'soft'}>
            <div>
              <p class="cluster">
                <strong>{capitalised(option.label)}</strong>
                {option.recommended && <Tag tone="good">Recommended</Tag>}
              </p>
              <p class="small soft">
                {option.eligible
                  ? joined(
                      `Arrives ${arrivalText(option, date)}`,
                      spare(option),
                      money(option.cost, currency),
                    )
                  : option.reason}
              </p>
              {option.recommended && <p class="small">{recommendation?.why}</p>}
            </div>
            {option.eligible ? (
              <Button
                look={option.recommended ? 'primary' : 'plain'}
                label={`Choose: ${option.label}`}
                unavailable={request.busy}
                onClick={() => choose(option)}
              >
                Choose
              </Button>
            ) : (
              <Tag>Won't work</Tag>
            )}
          </li>
        ))}
      </ul>
    </Frame>
  );
}
