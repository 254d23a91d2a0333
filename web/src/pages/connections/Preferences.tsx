import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { NumberField, SelectField, TextField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import { Lines } from '../../components/Lines';
import { Section } from '../../components/Page';
import type { Profile } from '../../kept/recovery-types';
import { priorityOptions } from '../../recovery/wording';
import { count, money } from '../../text/quantities';
import type { ProfileProps } from './part';

export function Preferences({ profile, save }: ProfileProps) {
  const [editing, setEditing] = useState(false);
  const { budget, currency, priority, answer_minutes, travel_minutes } = profile;
  return (
    <Section
      title="When plans change"
      action={
        <Button small label="Edit the preferences" onClick={() => setEditing(true)}>
          Edit
        </Button>
      }
    >
      <div class="card padded">
        <Lines
          lines={[
            ['Budget', budget > 0 ? money(budget, currency) : 'Free options only'],
            ['What matters most', priorityOptions.find(({ value }) => value === priority)?.label],
            ['Wait for an answer', count(answer_minutes, 'minute')],
            ['A trip not listed takes', count(travel_minutes, 'minute')],
          ]}
        />
      </div>
      {editing && (
        <ItemDialog<Profile>
          title="When plans change"
          initial={{ budget, currency, priority, answer_minutes, travel_minutes }}
          save={(edited) => save({ ...edited, currency: edited.currency.toUpperCase() })}
          onClose={() => setEditing(false)}
          fields={({ text, number }) => (
            <>
              <div class="field-pair">
                <NumberField required format="money" label="Budget" {...number('budget')} />
                <TextField
                  required
                  label="Currency"
                  placeholder="USD"
                  maxLength={3}
                  {...text('currency')}
                />
              </div>
              <SelectField<string>
                label="What matters most"
                options={priorityOptions}
                {...text('priority')}
              />
              <NumberField
                required
                label="Minutes to wait for an answer"
                hint="After that, Kept brings up the next person."
                {...number('answer_minutes')}
              />
              <NumberField
                required
                label="Minutes for a trip that isn't listed"
                {...number('travel_minutes')}
              />
            </>
          )}
        />
      )}
    </Section>
  );
}
