import { apply, preview } from '../../changes/changes';
import { SelectField, TextField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import { household } from '../../kept/household';
import type { Args } from '../../kept/schema';
import { call } from '../../kept/tools';
import type { Week } from '../../kept/week-types';
import { asOptions } from '../../recovery/wording';
import { close } from './sheet';
import { namesOf } from './wording';

type Note = Args<'draft_message'>;

const MAX_TEXT = 1000;

const notYou = (name: string) => name !== household.data.value?.you.name;

export const listenersIn = (week: Week) => namesOf(week, 'adult', 'helper', 'child').filter(notYou);

export function TellDialog({ week }: { week: Week }) {
  const names = listenersIn(week);
  return (
    <ItemDialog<Note>
      title="Tell someone"
      submitLabel="Preview"
      initial={{ to: namesOf(week, 'adult').find(notYou) ?? names[0] }}
      save={(note) => call('draft_message', note).then(preview)}
      onClose={close}
      fields={({ text }) => (
        <>
          <SelectField label="Who" options={asOptions(names)} {...text('to')} />
          <TextField required label="What to say" maxLength={MAX_TEXT} {...text('text')} />
        </>
      )}
    />
  );
}

export function RemindDialog({ week, date }: { week: Week; date: string }) {
  const others = namesOf(week, 'adult').filter(notYou);
  return (
    <ItemDialog<Note>
      title="Set a reminder"
      submitLabel="Set it"
      initial={{ date }}
      save={(note) => call('draft_message', note).then(apply)}
      onClose={close}
      fields={({ text }) => (
        <>
          <TextField required label="Of what" maxLength={MAX_TEXT} {...text('text')} />
          <div class="field-pair">
            <TextField required label="Day" type="date" {...text('date')} />
            <TextField required label="Time" type="time" {...text('time')} />
          </div>
          {others.length > 0 && (
            <SelectField
              label="For"
              options={[{ value: '', label: 'Me' }, ...asOptions(others)]}
              {...text('to')}
            />
          )}
        </>
      )}
    />
  );
}
