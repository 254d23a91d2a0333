// Adding and moving an event. Each ends in a preview, so the page needs a ChangeDock.
import { preview } from '../changes/changes';
import { Choice, NumberField, SelectField, TextField } from '../components/Fields';
import { ItemDialog } from '../components/ItemDialog';
import { useLive } from '../kept/live';
import type { CalendarEvent, EventDraft } from '../kept/recovery-types';
import { call } from '../kept/tools';
import { onTheClock } from '../text/times';

const draft = (args: EventDraft) => call('draft_event', args).then(preview);

function draftNew({
  allDay,
  start,
  minutes,
  last_date,
  ...rest
}: EventDraft & { allDay?: boolean }) {
  return draft(allDay ? { ...rest, last_date } : { ...rest, start, minutes });
}

export function AddEventDialog({ date, onClose }: { date: string; onClose: () => void }) {
  const agenda = useLive('recovery', () => call('get_calendar_events', {})).data.value;
  const calendars = agenda?.calendars.filter(({ writable }) => writable) ?? [];
  return (
    <ItemDialog<EventDraft & { allDay?: boolean }>
      title="Add an event"
      submitLabel="Preview"
      initial={{ date, minutes: 60 }}
      save={(typed) => draftNew({ calendar: calendars[0]?.calendar_id, ...typed })}
      onClose={onClose}
      fields={({ item, text, number, flag }) => (
        <>
          <TextField
            required
            label="What"
            hint="Put names in it, and Kept knows whose it is."
            {...text('title')}
          />
          <div class="field-pair">
            <TextField required label="Day" type="date" {...text('date')} />
            {item.allDay ? (
              <TextField label="Last day (optional)" type="date" {...text('last_date')} />
            ) : (
              <TextField required label="Starts at" type="time" {...text('start')} />
            )}
          </div>
          <Choice label="All day" {...flag('allDay')} />
          <div class="field-pair">
            {!item.allDay && <NumberField required label="Minutes" {...number('minutes')} />}
            <TextField label="Where (optional)" {...text('place')} />
          </div>
          {calendars.length > 1 && (
            <SelectField
              label="Calendar"
              options={calendars.map(({ calendar_id, name }) => ({
                value: calendar_id,
                label: name,
              }))}
              {...text('calendar')}
              value={item.calendar ?? calendars[0]?.calendar_id ?? ''}
            />
          )}
        </>
      )}
    />
  );
}

export function MoveEventDialog({ event, onClose }: { event: CalendarEvent; onClose: () => void }) {
  const { date, time } = onTheClock(event.start);
  return (
    <ItemDialog<EventDraft>
      title={`Move ${event.title}`}
      submitLabel="Preview"
      initial={{ event_id: event.event_id, date, start: event.all_day ? undefined : time }}
      save={draft}
      onClose={onClose}
      fields={({ text }) => (
        <div class="field-pair">
          <TextField required label="Day" type="date" {...text('date')} />
          {!event.all_day && (
            <TextField required label="Starts at" type="time" {...text('start')} />
          )}
        </div>
      )}
    />
  );
}
