import './BeforeAndAfter.css';
import { Disclosure } from '../components/Disclosure';
import { Lines } from '../components/Lines';
import { Tag } from '../components/Notice';
import type { Outlook } from '../kept/departure-types';
import { visible } from '../text/words';
import { minutesBetween, spoken } from './clock';
import { readyAt, readyIn, slotsOf, spareText, standingOf, taskIn, titleAndDoer } from './outlook';
import { Timeline } from './Timeline';

export function BeforeAndAfter({ before, after }: { before: Outlook; after: Outlook }) {
  const moves = after.routine.tasks
    .map(({ id }) => ({ id, was: placeOf(before, id), is: placeOf(after, id) }))
    .filter(({ was, is }) => was !== is);
  return (
    <div class="stack">
      <div class="before-and-after">
        <Side label="Before" plan={before} />
        <Side label="After" plan={after} />
      </div>
      {after.explanation && <p class="small">{after.explanation}</p>}
      <Lines
        lines={moves.map(({ id, was, is }) => [titleAndDoer(after.routine, id), `${was} → ${is}`])}
      />
      <Disclosure summary="Both timelines">
        <p class="eyebrow">Before</p>
        <Timeline plan={before} label="Timeline before" />
        <p class="eyebrow">After</p>
        <Timeline plan={after} label="Timeline after" />
      </Disclosure>
    </div>
  );
}

function placeOf(plan: Outlook, id: string): string {
  const slot = slotsOf(plan).find(({ task }) => task === id);
  const task = taskIn(plan.routine, id);
  if (slot) return spoken(slot.start);
  if (task?.done) return 'done';
  if (task?.assumed) return 'not reported';
  return task?.skipped ? 'skipped' : 'no time';
}

function Side({ label, plan }: { label: string; plan: Outlook }) {
  const standing = standingOf(plan);
  const ready = readyAt(plan);
  const stillToLeave = (plan.routine.departures ?? [])
    .filter(({ at, who }) => at !== plan.routine.deadline && readyIn(plan, who) > 0)
    .filter(({ name }) => !plan.late_departures.some((late) => late.name === name));
  return (
    <div class="side" role="group" aria-label={label}>
      <p class="side-heading">
        <span class="eyebrow">{label}</span> <Tag tone={standing.tone}>{standing.label}</Tag>
      </p>
      {ready ? <p class="side-time">Ready {spoken(ready)}</p> : <p>{plan.headline}</p>}
      {plan.late_departures.map(({ name, at }) => (
        <p key={name} class="small soft">
          {visible(name)}: not ready until {spoken(at)}
        </p>
      ))}
      {ready &&
        stillToLeave.map(({ name, at, who }) => (
          <p key={name} class="small soft">
            {visible(name)} at {spoken(at)}:{' '}
            {spareText(minutesBetween(plan.routine.now, at) - readyIn(plan, who)).toLowerCase()}
          </p>
        ))}
      {ready && plan.late_departures.length === 0 && plan.buffer_minutes !== undefined && (
        <p class="small soft">
          {spareText(plan.buffer_minutes)} for {spoken(plan.routine.deadline)}
        </p>
      )}
    </div>
  );
}
