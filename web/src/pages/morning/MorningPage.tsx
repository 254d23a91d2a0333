import './MorningPage.css';
import { Failure } from '../../components/Notice';
import { Page, Pending, Section } from '../../components/Page';
import { Choices, CHOICES_LEAD } from '../../departure/Choices';
import { dateName } from '../../departure/clock';
import { JobsLeft } from '../../departure/JobsLeft';
import { NoMorning } from '../../departure/NoMorning';
import { Outcome } from '../../departure/Outcome';
import { LeftOut } from '../../departure/PlanPreview';
import { RanOver } from '../../departure/RanOver';
import { Timeline } from '../../departure/Timeline';
import { useChanges } from '../../departure/use-changes';
import { useDeparture } from '../../departure/use-departure';
import { hasMorning } from '../../kept/results';
import { visible } from '../../text/words';
import { Assumptions } from './Assumptions';
import { Checklist } from './Checklist';
import { Controls } from './Controls';
import { Corrections } from './Corrections';
import { DemoStory } from './DemoStory';
import { Departures } from './Departures';
import { RoutineTabs } from './RoutineTabs';
import { SolverDetails } from './SolverDetails';
import { Verdict } from './Verdict';
import { WaitingDrafts } from './WaitingDrafts';

function routineAt(item = ''): string | undefined {
  try {
    return decodeURIComponent(item);
  } catch {
    return undefined;
  }
}

/** `item` names one of the day's routines. Without it, the page follows whichever is next. */
export function MorningPage({ item }: { item?: string }) {
  const { live, reading, stale } = useDeparture(routineAt(item));
  const changer = useChanges(hasMorning(reading) ? reading : undefined);
  if (!hasMorning(reading)) {
    return (
      <Page title="Morning">
        {reading ? <NoMorning /> : <Pending live={live} />}
        <Outcome changer={changer} />
      </Page>
    );
  }
  const parts = { today: reading, changer };
  const name = visible(reading.routine.id);
  const date = dateName(reading.date);
  const naming = reading.stays_in
    ? { title: name, lead: date }
    : { title: 'Morning', lead: `${name} · ${date}` };
  return (
    <Page wide {...naming}>
      <RoutineTabs today={reading} />
      <Failure text={live.refusal.value} />
      {reading.demo && <DemoStory {...parts} />}
      <Verdict today={reading} stale={stale} />
      <RanOver {...parts} />
      <WaitingDrafts {...parts} />
      {reading.status === 'INFEASIBLE' && (
        <Section title="Ways out" lead={CHOICES_LEAD}>
          <Choices {...parts} />
        </Section>
      )}
      <Departures {...parts} stale={stale} />
      <JobsLeft {...parts} />
      <Assumptions {...parts} />
      <Controls {...parts} stale={stale} />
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
      <Outcome {...parts} />
    </Page>
  );
}
