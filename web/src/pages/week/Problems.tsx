import { apply } from '../../changes/changes';
import { Button } from '../../components/Button';
import { Failure } from '../../components/Notice';
import { useTaps } from '../../components/use-taps';
import { can } from '../../kept/household';
import { call } from '../../kept/tools';
import type { Problem, Week } from '../../kept/week-types';
import { Asks, isAwaited } from '../../recovery/Asks';
import { joined } from '../../text/words';
import { entryOf, runsOf } from './agenda';
import { cover, offerOf, suggestionFor } from './cover';
import { open } from './sheet';
import { dayTitle } from './times';
import { namesOf } from './wording';

export function Problems({ week, most }: { week: Week; most?: number }) {
  // A child with nobody to fetch them comes before a clash.
  const problems = week.problems
    .toSorted((one, other) => Number(one.run_ids.length === 0) - Number(other.run_ids.length === 0))
    .slice(0, most);
  return (
    <ul class="problems">
      {problems.map((problem) => (
        <ProblemCard key={problem.problem_id} week={week} problem={problem} />
      ))}
    </ul>
  );
}

/** What is wrong, and why. The reason begins with an adult's name, after a colon. */
function partsOf({ text, run_ids }: Problem, week: Week): [string, string?] {
  const colons = namesOf(week, 'adult').map((name) => text.indexOf(`: ${name} `));
  const at = Math.min(...colons.filter((index) => index > 0));
  return run_ids.length > 0 && at < text.length
    ? [`${text.slice(0, at)}.`, text.slice(at + 2)]
    : [text];
}

function ProblemCard({ week, problem }: { week: Week; problem: Problem }) {
  const { tap, failure } = useTaps();
  const runs = runsOf(week).filter(({ run_id }) => problem.run_ids.includes(run_id));
  const unasked = runs.filter(({ asks }) => !asks.some(isAwaited));
  const isWaiting = runs.length > 0 && unasked.length === 0;
  const suggestion = suggestionFor(unasked);
  const entries = problem.event_ids.flatMap((id) => entryOf(week, id) ?? []);
  const what = isWaiting
    ? 'Waiting for an answer'
    : problem.kind === 'clash'
      ? 'Clash'
      : 'Nobody is free';
  const dismiss = () => call('draft_week', { dismiss: [problem.problem_id] }).then(apply);
  const [gist, reason] = partsOf(problem, week);
  return (
    <li class={`problem card tone-${isWaiting ? 'caution' : 'bad'}`}>
      <div>
        <p class="eyebrow">{joined(dayTitle(problem.date, week.date), what)}</p>
        <h3>{gist}</h3>
        {reason && <p class="soft">{reason}</p>}
      </div>
      {runs.map((run) => (
        <div key={run.run_id} class="stack-tight" hidden={run.asks.length === 0}>
          {runs.length > 1 && <p class="small soft">{joined(run.when, run.title)}</p>}
          <Asks runId={run.run_id} asks={run.asks} />
        </div>
      ))}
      {can('approve') && (
        <div class="cluster">
          {suggestion && (
            <Button look="primary" {...tap('cover', () => cover(suggestion.runs, suggestion.who))}>
              {offerOf(suggestion.who)}
            </Button>
          )}
          {runs.length > 0 && !suggestion && namesOf(week, 'helper').length === 0 && (
            <a class="button button-primary button-small" href="#/setup/helpers">
              Add a helper
            </a>
          )}
          {runs.length > 0 && (
            <Button small onClick={open({ is: 'cover', runIds: problem.run_ids })}>
              {suggestion || isWaiting ? 'Someone else' : 'Choose someone'}
            </Button>
          )}
          <Button look={runs.length > 0 ? 'quiet' : 'plain'} {...tap('fine', dismiss)}>
            It's fine
          </Button>
        </div>
      )}
      {can('approve') && entries.length > 0 && (
        <p class="problem-events small soft">
          Change:
          {entries.map((event) => (
            <button key={event.event_id} type="button" onClick={open({ is: 'event', event })}>
              {event.title}
            </button>
          ))}
        </p>
      )}
      <Failure text={failure} />
    </li>
  );
}
