import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { can } from '../kept/household';
import { placeOf, type Turn, turns } from './conversation';
import { hearing } from './listening';

// One tap sends them, so they only ask.
const examples = () =>
  can('approve')
    ? ['What do I need to know?', 'Are we on time?', 'What have you done this week?']
    : ['Are we on time?', "What's on tomorrow?"];

export function Transcript({ onExample }: { onExample: (words: string) => void }) {
  const scroller = useRef<HTMLDivElement>(null);
  const heard = hearing.value;
  useLayoutEffect(() => {
    scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [turns.value, heard]);

  return (
    <div class="transcript" ref={scroller} role="group" aria-label="Transcript" tabIndex={0}>
      {turns.value.length === 0 && heard === undefined && (
        <div class="cluster">
          {examples().map((words) => (
            <Button key={words} small onClick={() => onExample(words)}>
              {words}
            </Button>
          ))}
        </div>
      )}
      <div role="log">
        {turns.value.map((turn) => (
          <Exchange key={turn.id} turn={turn} />
        ))}
      </div>
      {heard !== undefined && <p class="said said-so-far">{heard || 'Listening…'}</p>}
    </div>
  );
}

function Exchange({ turn: { said, reply, failure } }: { turn: Turn }) {
  const place = reply && placeOf(reply);
  return (
    <div class="stack-tight">
      <p class="said" dir="auto">
        <span class="unseen">You: </span>
        {said}
      </p>
      {reply && (
        <p class="replied">
          <span class="unseen">Kept: </span>
          {reply.speech} {place && <a href={place.href}>Open {place.label}</a>}
        </p>
      )}
      <Failure text={failure} />
    </div>
  );
}
