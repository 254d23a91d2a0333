import { apply } from '../../changes/changes';
import { Chips } from '../../components/Chips';
import { SelectField, TextField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import { Refused } from '../../kept/failures';
import { call } from '../../kept/tools';
import type { DaysChange, DayState, Entry, Week } from '../../kept/week-types';
import { asOptions } from '../../recovery/wording';
import { Reading } from './EventDialog';
import { close } from './sheet';
import { namesOf, stateOptions } from './wording';

const TIMES: Partial<Record<DayState, string>> = {
  late_start: 'School opens at',
  early_end: 'School ends at',
};

interface Props {
  week: Week;
  initial: Partial<DaysChange>;
  /** The event that made the day unusual. */
  cause?: Entry;
}

export function DaysDialog({ week, initial, cause }: Props) {
  const namesFor = (state: DayState) =>
    state === 'no_school' || state in TIMES
      ? namesOf(week, 'child')
      : namesOf(week, 'adult', 'child');

  async function save({ who, state, from, to, time }: DaysChange) {
    const chosen = who.filter((name) => namesFor(state).includes(name));
    if (chosen.length === 0) throw new Refused('Choose who this is about.');
    const change = { who: chosen, state, from, to, time: state in TIMES ? time : undefined };
    await apply(await call('draft_week', { days: [change] }));
  }

  return (
    <ItemDialog<DaysChange>
      title="Whose day is different?"
      initial={{ who: [], state: 'away', ...initial }}
      save={save}
      onClose={close}
      fields={({ item, text, list }) => {
        const timeLabel = TIMES[item.state];
        return (
          <>
            {cause && <Reading entry={cause} />}
            <SelectField label="How it is" options={stateOptions} {...text('state')} />
            <Chips label="Who" options={asOptions(namesFor(item.state))} {...list('who')} />
            <div class="field-pair">
              <TextField required label="From" type="date" {...text('from')} />
              <TextField label="Last day (optional)" type="date" {...text('to')} />
            </div>
            {timeLabel && <TextField required label={timeLabel} type="time" {...text('time')} />}
          </>
        );
      }}
    />
  );
}
