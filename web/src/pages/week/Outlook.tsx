import { Button } from '../../components/Button';
import { Failure, Notice } from '../../components/Notice';
import { Section } from '../../components/Page';
import { useTaps } from '../../components/use-taps';
import { connectionState } from '../../kept/connection';
import { can } from '../../kept/household';
import type { Week } from '../../kept/week-types';
import { count } from '../../text/quantities';
import { runsOf } from './agenda';
import { shareOut } from './cover';
import { Problems } from './Problems';
import { isOpen } from './standing';

/** What needs deciding. All is never said to be well while Kept can't see all of it. */
export function Outlook({ week }: { week: Week }) {
  const { problems, blind_spots: blindSpots } = week;
  const isSure = blindSpots.length === 0 && connectionState.value === 'connected';
  return (
    <>
      {blindSpots.length > 0 && (
        <Notice tone="caution">
          <p>
            {blindSpots.join(' ')} There may be gaps that Kept can't see.{' '}
            {can('admin') && <a href="#/connections">See your calendars</a>}
          </p>
        </Notice>
      )}
      {problems.length > 0 && (
        <Section title={`${count(problems.length, 'thing')} to sort out`}>
          <Problems week={week} />
        </Section>
      )}
      {problems.length === 0 && isSure && (
        <Notice tone="good">
          <p>
            <strong>No gaps or clashes.</strong> Kept sees nothing to sort out in these days.
          </p>
        </Notice>
      )}
      {can('approve') && <ShareOut week={week} />}
    </>
  );
}

function ShareOut({ week }: { week: Week }) {
  const { tap, failure } = useTaps();
  const open = runsOf(week).filter((run) => isOpen(run) && run.could.length > 0).length;
  if (open === 0) return null;
  return (
    <div class="share-out">
      <p class="small soft">
        <strong>{count(open, 'run has', 'runs have')} nobody yet.</strong> Kept can suggest a fair
        share, for you to look over.
      </p>
      <Button icon="person" {...tap('share', () => shareOut(week.days[0]?.date))}>
        Share out the week
      </Button>
      <Failure text={failure} />
    </div>
  );
}
