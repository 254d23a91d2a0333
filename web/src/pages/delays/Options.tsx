import './Options.css';
import { Button } from '../../components/Button';
import { type Line, Lines } from '../../components/Lines';
import { Failure, Notice, Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Refused } from '../../kept/failures';
import { can } from '../../kept/household';
import type { Context, RecoveryOption } from '../../kept/recovery-types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { showPlan } from '../../recovery/shown-plan';
import { arrivalText } from '../../recovery/wording';
import { length, money } from '../../text/quantities';
import { capitalised, labelFor } from '../../text/words';
import type { PartProps } from './use-recovery';

function bufferLine({ arrival_at: arrival, buffer_minutes: minutes }: RecoveryOption): Line {
  if (minutes === 0 || !arrival) return ['Spare', 'None'];
  return minutes > 0 ? ['Spare', length(minutes)] : ['Late', length(-minutes)];
}

export function Options({ context, report }: PartProps) {
  const request = useRequest();
  const { options, recommendation } = context;
  const choose = ({ option_id }: RecoveryOption) =>
    request.send(async () => {
      const { plan_id, speech } = await call('propose_recovery_plan', { option_id });
      if (!plan_id) throw new Refused(speech);
      showPlan(plan_id);
    });
  const list = (name: string, listed: RecoveryOption[]) =>
    listed.length > 0 && (
      <ul class={name}>
        {listed.map((option) => (
          <OptionCard
            key={option.option_id}
            option={option}
            context={context}
            busy={request.busy}
            choose={() => choose(option)}
          />
        ))}
      </ul>
    );
  const working = options.filter(({ eligible }) => eligible);
  const ruledOut = options.filter(({ eligible }) => !eligible);
  const best = options.find(({ recommended }) => recommended);
  const lead =
    best && recommendation && `Kept's pick: ${capitalised(best.label)}. ${recommendation.why}`;
  return (
    <Section title="What can still work" lead={lead}>
      {working.length === 0 && <NoWayOut context={context} report={report} />}
      {list('options', working)}
      {list('options-out rows', ruledOut)}
      <Failure text={request.failure} />
    </Section>
  );
}

interface CardProps {
  option: RecoveryOption;
  context: Context;
  busy: boolean;
  choose: () => void;
}

function OptionCard({ option, context: { currency, date }, busy, choose }: CardProps) {
  const { label, eligible, recommended, service, service_up: up } = option;
  const look = recommended ? 'option card option-recommended' : 'option card';
  return (
    <li class={eligible ? look : 'option-out'} aria-label={label}>
      <div>
        {recommended && <Tag tone="good">Recommended</Tag>}
        {!eligible && <Tag>Won't work</Tag>}
      </div>
      <h3>{capitalised(label)}</h3>
      <Lines
        lines={[
          ['Arrives', arrivalText(option, date)],
          ['Cost', money(option.cost, currency)],
          bufferLine(option),
          [labelFor(service), up ? 'Online' : 'Offline'],
        ]}
      />
      {eligible ? (
        <ul class="option-steps small soft">
          {option.steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ul>
      ) : (
        <p class="option-reason small">{option.reason}</p>
      )}
      {can('propose') && (
        <Button
          small={!eligible}
          look={recommended ? 'primary' : 'plain'}
          label={`Choose: ${label}`}
          unavailable={busy || !eligible}
          onClick={choose}
        >
          Choose
        </Button>
      )}
    </li>
  );
}

/** Kept never gives up a protected plan by itself, so this is the one place that a person can. */
function NoWayOut({ context, report }: PartProps) {
  const request = useRequest();
  const inHand = context.covers.some(({ status }) => status === 'asked' || status === 'covered');
  const guarded = context.impact.nodes.filter(({ flexibility }) => flexibility === 'protected');
  return (
    <>
      <Notice tone={inHand ? 'quiet' : 'bad'}>
        <p>Nothing {inHand && 'else '}that Kept knows of works within these limits.</p>
        <div class="cluster">
          {can('approve') &&
            guarded.map(({ id, title }) => (
              <Button
                key={id}
                small
                unavailable={request.busy}
                onClick={() => request.send(() => report({ let_go: [id] }))}
              >
                Accept being late for {title}
              </Button>
            ))}
        </div>
      </Notice>
      <Failure text={request.failure} />
    </>
  );
}
