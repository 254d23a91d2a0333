import { preview } from '../../changes/changes';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { Failure } from '../../components/Notice';
import { useTaps } from '../../components/use-taps';
import type { CalendarEvent } from '../../kept/recovery-types';
import { call } from '../../kept/tools';
import type { Entry } from '../../kept/week-types';
import { joined } from '../../text/words';
import { close, open } from './sheet';
import { senses } from './wording';

export function EventDialog({ event }: { event: CalendarEvent | Entry }) {
  return (
    <Dialog title={event.title} onClose={close}>
      <p class="soft">{joined(event.when, event.place)}</p>
      <EventActions event={event} />
    </Dialog>
  );
}

/** How Kept reads an event, and what can be done to it. */
export function EventActions({ event }: { event: CalendarEvent | Entry }) {
  const { tap, failure } = useTaps(close);
  const cancel = () =>
    call('draft_event', { event_id: event.event_id, cancel: true }).then(preview);
  return (
    <div class="event-actions stack-tight">
      {'sense' in event && <Reading entry={event} />}
      {event.can_move ? (
        <div class="cluster">
          <Button small icon="clock" onClick={open({ is: 'move', event })}>
            Move
          </Button>
          <Button icon="cross" {...tap('cancel', cancel)}>
            Cancel this event
          </Button>
        </div>
      ) : (
        <p class="small soft">Kept can't move or cancel this one. Do that in its own calendar.</p>
      )}
      <Failure text={failure} />
    </div>
  );
}

export function Reading({ entry }: { entry: Entry }) {
  return (
    <div class="reading">
      <p>
        <span class="small soft">
          {entry.is_taught ? 'You said how to read' : 'How Kept reads'} “{entry.title}”
        </span>{' '}
        <strong>{joined(senses[entry.sense], entry.concerns.join(', '))}</strong>
      </p>
      <Button small onClick={open({ is: 'reading', entry })}>
        Correct it
      </Button>
    </div>
  );
}
