import { NumberField, SelectField, TextField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import type { Calendar, CalendarEvent, Context, EventDraft } from '../../kept/recovery-types';
import { call } from '../../kept/tools';
import { goToResult } from '../../shell/router';
import { wallTime } from '../../text/times';

interface Props {
  context: Context;
  /** The one to move. Without it, one is added. */
  event?: CalendarEvent;
  calendars: Calendar[];
  onClose: () => void;
}

/** On the household's clock, wherever this device is. */
function whereItIs({ event_id, start }: CalendarEvent): EventDraft {
  const local = wallTime(new Date(start));
  return { event_id, date: local.slice(0, 10), start: local.slice(11, 16) };
}

export function EventDialog({ context, event, calendars, onClose }: Props) {
  const blank = { date: context.date, minutes: 60, calendar: calendars[0]?.calendar_id };
  return (
    <ItemDialog<EventDraft>
      title={event ? `Move ${event.title}` : 'Add an event'}
      submitLabel="Preview"
      initial={event ? whereItIs(event) : blank}
      save={(draft) => call('draft_event', draft).then(goToResult)}
      onClose={onClose}
      fields={({ text, number }) => (
        <>
          {!event && <TextField required label="What" {...text('title')} />}
          <div class="field-pair">
            <TextField required label="Day" type="date" {...text('date')} />
            <TextField required label="Starts at" type="time" {...text('start')} />
          </div>
          {!event && (
            <div class="field-pair">
              <NumberField required label="Minutes" {...number('minutes')} />
              <TextField label="Where (optional)" {...text('place')} />
            </div>
          )}
          {!event && calendars.length > 1 && (
            <SelectField
              label="Calendar"
              options={calendars.map(({ calendar_id, name }) => ({
                value: calendar_id,
                label: name,
              }))}
              {...text('calendar')}
            />
          )}
        </>
      )}
    />
  );
}
