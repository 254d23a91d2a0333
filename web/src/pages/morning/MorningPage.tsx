import './MorningPage.css';
import { Failure } from '../../components/Notice';
import { Page, Pending, Section } from '../../components/Page';
import { dateName } from '../../departure/clock';
import { NoMorning } from '../../departure/NoMorning';
import { Outcome } from '../../departure/Outcome';
import { LeftOut } from '../../departure/PlanPreview';
import { Timeline } from '../../departure/Timeline';
import { useChanges } from '../../departure/use-changes';
import { useDeparture } from '../../departure/use-departure';
import { hasMorning } from '../../kept/results';
import { Assumptions } from './Assumptions';
import { Checklist } from './Checklist';
import { Choices } from './Choices';
import { Controls } from './Controls';
import { Corrections } from './Corrections';
import { DemoStory } from './DemoStory';
import { SolverDetails } from './SolverDetails';
import { Verdict } from './Verdict';
import { WaitingDrafts } from './WaitingDrafts';

export function MorningPage() {
  const { live, reading, stale } = useDeparture();
  const changer = useChanges();
  if (!hasMorning(reading)) {
    return (
      <Page title="Morning">
        {reading ? <NoMorning /> : <Pending live={live} />}
        <Outcome changer={changer} />
      </Page>
    );
  }
  const parts = { today: reading, changer };
  return (
    <Page wide title="Morning" lead={`${reading.routine.id} · ${dateName(reading.date)}`}>
      <Failure text={live.refusal.value} />
      {reading.demo && <DemoStory {...parts} />}
      <Verdict today={reading} stale={stale} />
      <WaitingDrafts changer={changer} />
      {reading.status === 'INFEASIBLE' && <Choices {...parts} />}
      <Assumptions {...parts} />
      <Controls {...parts} />
      <div class="morning-columns">
        <Section
          title="The plan"
          action={
            <a class="button button-quiet button-small" href="#/routine">
              Edit the routine
            </a>
          }
        >
          <div class="card timeline-card stack-tight">
            <Timeline plan={reading} now={reading.minutes_in} unreported={reading.not_reported} />
            <LeftOut plan={reading} />
            <SolverDetails today={reading} />
          </div>
        </Section>
        <Checklist {...parts} />
      </div>
      <Corrections changer={changer} />
      <Outcome changer={changer} />
    </Page>
  );
}
