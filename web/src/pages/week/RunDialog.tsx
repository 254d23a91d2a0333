import { apply } from '../../changes/changes';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { Failure } from '../../components/Notice';
import { useTaps } from '../../components/use-taps';
import { dateName } from '../../departure/clock';
import { call } from '../../kept/tools';
import type { Run, Week } from '../../kept/week-types';
import { Asks } from '../../recovery/Asks';
import { Collected, NotCollected } from '../../recovery/Collected';
import { onTheClock } from '../../text/times';
import { joined } from '../../text/words';
import { entryOf } from './agenda';
import { Candidates } from './Candidates';
import { EventActions } from './EventDialog';
import { close } from './sheet';

export function RunDialog({ week, run }: { week: Week; run: Run }) {
  const { tap, failure } = useTaps(close);
  const { run_id: runId, who, status } = run;
  const { date } = onTheClock(run.due);
  const entry = entryOf(week, run.event_id);
  const isDone = status === 'collected';
  const cannot = () => call('draft_cover', { run_ids: [runId], cannot: who }).then(apply);
  return (
    <Dialog title={run.title} onClose={close}>
      <div>
        <p class="small soft">
          {joined(dateName(date), run.when, run.children.join(', '), run.place)}
        </p>
        <p aria-live="polite">{run.summary}</p>
      </div>
      <Asks runId={runId} asks={run.asks} settled={isDone} onDrafted={close} />
      <div class="cluster">
        {!isDone && run.kind === 'fetch' && date === week.date && (
          <Collected runId={runId} title={run.title} due={run.due} onDone={close} />
        )}
        {run.collected && <NotCollected report={run.collected} title={run.title} onDone={close} />}
        {(status === 'named' || status === 'assigned') && (
          <Button {...tap('cannot', cannot)}>{`${who ?? ''} can't do it`}</Button>
        )}
      </div>
      <Failure text={failure} />
      {!isDone && <Candidates week={week} run={run} />}
      {entry && <EventActions event={entry} />}
    </Dialog>
  );
}

export function CoverDialog({ week, runs }: { week: Week; runs: Run[] }) {
  return (
    <Dialog title="Who will do it?" onClose={close}>
      {runs.map((run) => (
        <section key={run.run_id} class="stack" aria-label={run.title}>
          <div>
            <h3>{run.title}</h3>
            <p class="small soft">
              {joined(dateName(onTheClock(run.due).date), run.when, run.place)}
            </p>
          </div>
          <Candidates week={week} run={run} />
        </section>
      ))}
    </Dialog>
  );
}
