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

export function Problems({ week, problems = week.problems }: { week: Week; problems?: Problem[] }) {
  return (
    <ul class="problems">
      {problems.map((problem) => (
        <ProblemCard key={problem.problem_id} week={week} problem={problem} />
      ))}
    </ul>
  );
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
  const [reason, ...why] = problem.text.split(/(?<=\d(?: \S+)?|not free): (?=\p{L})/u);
  return (
    <li class={`problem card padded tone-${isWaiting ? 'caution' : 'bad'}`}>
      <div>
        <p class="eyebrow">{joined(dayTitle(problem.date, week.date), what)}</p>
        <h3>{reason}</h3>
        {why.length > 0 && <p class="soft">{why.join(': ')}</p>}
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
          <Button look="quiet" {...tap('fine', dismiss)}>
            It's fine
          </Button>
        </div>
      )}
      {can('approve') && entries.length > 0 && (
        <p class="problem-events small soft">
          Change or correct:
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
