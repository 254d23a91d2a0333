import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Disclosure } from '../../components/Disclosure';
import { Notice, Tag } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { can } from '../../kept/household';
import type { Calendar, CalendarEvent, Context } from '../../kept/recovery-types';
import { AddEventDialog, MoveEventDialog } from '../../recovery/EventDialogs';
import { flexibilityNames } from '../../recovery/wording';
import { count } from '../../text/quantities';
import { moment } from '../../text/times';
import { joined } from '../../text/words';

export function ComingUp({ context, calendars }: { context: Context; calendars: Calendar[] }) {
  const [editing, setEditing] = useState<{ event?: CalendarEvent }>();
  const close = () => setEditing(undefined);
  const unsure =
    calendars.length === 0 || calendars.some(({ problem, as_of }) => problem ?? !as_of);
  return (
    <Section
      title="Coming up"
      action={
        can('approve') && (
          <Button small icon="plus" onClick={() => setEditing({})}>
            Add an event
          </Button>
        )
      }
    >
      <Rows
        empty={
          unsure
            ? "Kept can't see all of the calendar just now, so there may be something on."
            : 'Nothing in the next day and a half.'
        }
      >
        {context.events.map((event) => (
          <Row
            key={event.event_id}
            icon={event.flexibility === 'protected' ? 'shield' : 'calendar'}
            title={event.title}
            tags={
              event.flexibility !== 'fixed' && (
                <Tag tone={event.flexibility === 'protected' ? 'good' : 'quiet'}>
                  {flexibilityNames[event.flexibility]}
                </Tag>
              )
            }
            detail={joined(event.when, event.place, event.people.join(', '))}
          >
            {event.can_move && can('approve') && (
              <Button
                small
                look="quiet"
                label={`Move ${event.title}, ${event.when}`}
                onClick={() => setEditing({ event })}
              >
                Move
              </Button>
            )}
          </Row>
        ))}
      </Rows>
      {calendars.map((calendar) => (
        <Freshness key={calendar.calendar_id} calendar={calendar} simulated={context.simulated} />
      ))}
      {editing?.event && <MoveEventDialog event={editing.event} onClose={close} />}
      {editing && !editing.event && <AddEventDialog date={context.date} onClose={close} />}
    </Section>
  );
}

function Freshness({ calendar, simulated }: { calendar: Calendar; simulated: boolean }) {
  const { name, as_of, problem, writable, skipped } = calendar;
  const read = as_of ? `as of ${moment(as_of)}` : 'not read yet';
  const line = joined(name, !simulated && read, !writable && 'read-only');
  return (
    <div>
      {problem ? (
        <Notice tone="caution">
          <p>
            <strong>{line}.</strong> {problem}
          </p>
        </Notice>
      ) : (
        <p class="small soft">{line}</p>
      )}
      {skipped.length > 0 && (
        <Disclosure summary={`${count(skipped.length, 'event')} couldn't be read`}>
          {skipped.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </Disclosure>
      )}
    </div>
  );
}
