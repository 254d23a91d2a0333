import './Setup.css';
import type { FunctionComponent } from 'preact';
import { Empty, Page } from '../../components/Page';
import { StepNumber } from '../../components/StepNumber';
import { isDemo } from '../../kept/household';
import { useLive } from '../../kept/live';
import { call } from '../../kept/tools';
import { BackupStep } from './BackupStep';
import { CalendarStep } from './CalendarStep';
import { HelpersStep } from './HelpersStep';
import { JoinStep } from './JoinStep';
import { MorningStep } from './MorningStep';
import type { StepProps } from './Onward';
import { PeopleStep } from './PeopleStep';
import { PhoneStep } from './PhoneStep';
import { isDone, type Step, stepAddress, steps } from './steps';
import { ZoneStep } from './ZoneStep';

const views: Record<(typeof steps)[number]['path'], FunctionComponent<StepProps>> = {
  zone: ZoneStep,
  people: PeopleStep,
  helpers: HelpersStep,
  morning: MorningStep,
  calendar: CalendarStep,
  backup: BackupStep,
  phone: PhoneStep,
  join: JoinStep,
};

export function SetupPage({ item }: { item?: string }) {
  if (isDemo.value) {
    return (
      <Page title="Setting up">
        <Empty icon="home" title="The demo is set up already">
          <p>Leave it to set up your own household.</p>
        </Empty>
      </Page>
    );
  }
  const step = steps.find(({ path }) => path === item) ?? steps[0];
  const following = steps[steps.indexOf(step) + 1];
  const View = views[step.path];
  return (
    <>
      <Progress current={step} />
      <Page title="Setting up" heading={step.heading} lead={step.lead}>
        <View next={() => (location.hash = following ? stepAddress(following) : '#/')} />
      </Page>
    </>
  );
}

function Progress({ current }: { current: Step }) {
  const helpers = useLive('household', () => call('get_access', {})).data.value?.helpers;
  return (
    <nav class="setup-progress" aria-label="Steps">
      <ol>
        {steps.map((step, index) => {
          const done = isDone(step, Boolean(helpers?.length));
          return (
            <li key={step.path}>
              <a
                href={stepAddress(step)}
                aria-current={step === current ? 'step' : undefined}
                aria-label={`Step ${String(index + 1)}: ${step.label}${done ? ', done' : ''}`}
              >
                <StepNumber number={index + 1} done={done} />
                <span class="setup-label">{step.label}</span>
              </a>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
