import { Chips } from '../../components/Chips';
import { Choice, TextField } from '../../components/Fields';
import { Section } from '../../components/Page';
import type { Week } from '../../kept/departure-types';
import { capitalised } from '../../text/words';
import type { Form, FormProps } from './form';
import { zoneName, zoneToOffer } from './TimeZone';
import { weekdays } from './weekdays';

export function Basics({ form, onChange, week }: FormProps & { week: Week }) {
  const set = (change: Partial<Form>) => onChange({ ...form, ...change });
  const zone = form.timeZone ?? zoneToOffer(week);
  return (
    <Section title="When">
      <div class="card padded stack">
        <When when={form} onChange={set} />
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
  onChange,
}: {
  when: Times;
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
          label="Leave at"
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
