import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { can } from '../kept/household';
import { placeOf, type Turn, turns } from './conversation';
import type { Stage } from './listener';
import { hearing } from './listening';

const STAGES: Record<Stage, string> = {
  opening: 'Opening the microphone…',
  listening: 'Listening…',
  recognising: 'Working out the words…',
};

// One tap sends them, so they only ask.
const examples = () =>
  can('approve')
    ? ['What do I need to know?', 'Are we on time?', 'What have you done this week?']
    : ['Are we on time?', "What's on tomorrow?"];

export function Transcript({ onExample }: { onExample: (words: string) => void }) {
  const scroller = useRef<HTMLDivElement>(null);
  const heard = hearing.value;
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    // A reply that is taller than the box is shown from its start.
    const showLatest = () => {
      const reply = box.querySelector<HTMLElement>('[role="log"] > :last-child > .replied');
      box.scrollTo(0, reply && !heard ? reply.offsetTop - box.offsetTop : box.scrollHeight);
    };
    // Also when a phone's keyboard takes its room, or a link is added to an earlier reply.
    const observer = new ResizeObserver(showLatest);
    for (const element of [box, ...box.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [heard]);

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
      {heard && <p class="said said-so-far">{heard.words || STAGES[heard.stage]}</p>}
    </div>
  );
}

function Exchange({ turn: { said, reply, failure, unspoken } }: { turn: Turn }) {
  const place = reply && placeOf(reply);
  return (
    <div class="stack-tight">
      <p class="said" dir="auto">
        <span class="unseen">You: </span>
        {said}
      </p>
      {reply && (
        <p class={reply.asks ? 'replied replied-question' : 'replied'}>
          <span class="unseen">Kept: </span>
          {reply.speech} {place && <a href={place.href}>Open {place.label}</a>}
        </p>
      )}
      {unspoken && <p class="small soft">Not read aloud. {unspoken}</p>}
      <Failure text={failure} />
    </div>
  );
}
