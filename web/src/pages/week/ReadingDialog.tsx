import { apply } from '../../changes/changes';
import { Chips } from '../../components/Chips';
import { SelectField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import { call } from '../../kept/tools';
import type { Entry, ReadingChange, Sense, Week } from '../../kept/week-types';
import { asOptions } from '../../recovery/wording';
import { close } from './sheet';
import { namesOf, senseOptions } from './wording';

const RUNS: Sense[] = ['pickup', 'drop_off', 'activity'];
const CHILDRENS: Sense[] = [...RUNS, 'care', 'needs_care', 'no_school', 'late_start', 'early_end'];

export function ReadingDialog({ week, entry }: { week: Week; entry: Entry }) {
  const namesFor = (sense: Sense) =>
    CHILDRENS.includes(sense) ? namesOf(week, 'child') : namesOf(week, 'adult', 'child');
  const save = ({ event, sense, people = [], by }: ReadingChange) => {
    const chosen = people.filter((name) => namesFor(sense).includes(name));
    const reading = { event, sense, people: chosen, by: RUNS.includes(sense) ? by : undefined };
    return call('draft_week', { readings: [reading] }).then(apply);
  };
  return (
    <ItemDialog<ReadingChange>
      title={`What is “${entry.title}”?`}
      initial={{ event: entry.event_id, sense: entry.sense, people: entry.concerns }}
      save={save}
      onClose={close}
      fields={({ item, text, list }) => (
        <>
          <SelectField label="It means" options={senseOptions} {...text('sense')} />
          <Chips label="For" options={asOptions(namesFor(item.sense))} {...list('people')} />
          {RUNS.includes(item.sense) && (
            <SelectField
              label="Usually done by"
              options={[
                { value: '', label: 'Whoever is free' },
                ...asOptions(namesOf(week, 'adult', 'helper')),
              ]}
              {...text('by')}
            />
          )}
          <p class="small soft">Kept remembers this for every event with that title.</p>
        </>
      )}
    />
  );
}
