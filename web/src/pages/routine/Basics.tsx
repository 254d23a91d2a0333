import { Chips } from '../../components/Chips';
import { Choice, TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import { wordsFor } from '../../departure/wording';
import type { Week } from '../../kept/departure-types';
import { capitalised, visible } from '../../text/words';
import { type Form, type FormProps, leavingsOf } from './form';
import { zoneName, zoneToOffer } from './TimeZone';
import { weekdays } from './weekdays';

export function Basics({ form, onChange, week }: FormProps & { week: Week }) {
  const set = (change: Partial<Form>) => onChange({ ...form, ...change });
  const zone = form.timeZone ?? zoneToOffer(week);
  return (
    <Section title="When">
      <div class="card padded stack">
        <When
          when={form}
          deadlineLabel={leavingsOf(form).length > 0 ? 'Last to leave at' : wordsFor(form).deadline}
          onChange={set}
        />
        {form.copyOf && (
          <p class="small soft">
            Tick the days that are different. If this is at about the same time as “
            {visible(form.copyOf)}”, it takes its place on those days.
          </p>
        )}
        <Choice
          label="Nobody leaves at the end"
          hint="As at bedtime. It also runs on days off."
          checked={form.stays_in ?? false}
          onChange={(checked) => set({ stays_in: checked || undefined })}
        />
        {zone && (
          <Choice
            label={`We live in this device's time zone, ${zoneName(zone)}`}
            hint={`Otherwise Kept goes by ${zoneName(week.time_zone)}.`}
            checked={form.timeZone !== undefined}
            onChange={(checked) => set({ timeZone: checked ? zone : undefined })}
          />
        )}
        <TextField
          label="Call this routine"
          place="routine.name"
          maxLength={80}
          value={form.name}
          onChange={(name) => set({ name })}
        />
      </div>
    </Section>
  );
}

type Times = Pick<Form, 'start' | 'deadline' | 'days'>;

export function When({
  when,
  deadlineLabel = 'Leave at',
  onChange,
}: {
  when: Times;
  deadlineLabel?: string;
  onChange: (change: Partial<Times>) => void;
}) {
  return (
    <>
      <div class="field-pair">
        <TextField
          label="Start at"
          place="routine.start"
          type="time"
          value={when.start}
          onChange={(start) => onChange({ start })}
        />
        <TextField
          label={deadlineLabel}
          place="routine.deadline"
          type="time"
          value={when.deadline}
          onChange={(deadline) => onChange({ deadline })}
        />
      </div>
      <Chips
        even
        label="On"
        place="routine.days"
        options={weekdays.map((value) => ({ value, label: capitalised(value) }))}
        values={when.days}
        onChange={(days) => onChange({ days })}
      />
    </>
  );
}
