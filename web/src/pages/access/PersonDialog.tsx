import { NumberField, RadioField, TextField } from '../../components/Fields';
import { ItemDialog } from '../../components/ItemDialog';
import { call } from '../../kept/tools';
import type { Member } from '../../kept/types';
import { roleOptions } from './wording';

interface Typed extends Pick<Member, 'name' | 'role' | 'age'> {
  /** With commas between. */
  also?: string;
}

interface Props {
  /** The one to change. Without it, one is added. */
  person?: Member;
  onSaved: () => void;
  onClose: () => void;
}

async function save({ name: typedName, role, age, also: typedNames = '' }: Typed, person?: Member) {
  const name = typedName.trim();
  const also = typedNames
    .split(',')
    .map((other) => other.trim())
    .filter(Boolean);
  const details = role === 'screen' ? {} : { age, also };
  if (!person) return call('add_member', { name, role, ...details });

  const { member_id } = person;
  if (name !== person.name) await call('rename_member', { member_id, name });
  if (age !== person.age || also.join() !== person.also.join())
    await call('update_member', { member_id, ...details, clear_age: age === undefined });
}

export function PersonDialog({ person, onSaved, onClose }: Props) {
  return (
    <ItemDialog<Typed>
      title={person ? `Edit ${person.name}` : 'Add someone'}
      submitLabel={person ? 'Save' : 'Add'}
      initial={person ? { ...person, also: person.also.join(', ') } : { role: 'adult' }}
      save={(typed) => save(typed, person).then(onSaved)}
      onClose={onClose}
      fields={({ item, text, number }) => (
        <>
          <TextField required label="Name" {...text('name')} />
          {!person && (
            <RadioField<string> label="Who they are" options={roleOptions} {...text('role')} />
          )}
          {item.role !== 'screen' && (
            <>
              <TextField
                label="Also called (optional)"
                hint="What the family or the calendar calls them, with commas between: Mom, Mummy."
                {...text('also')}
              />
              <NumberField
                label="Age (optional)"
                hint={
                  item.role === 'child'
                    ? 'Under 12, or not given, Kept expects someone to take and fetch them.'
                    : undefined
                }
                {...number('age')}
              />
            </>
          )}
        </>
      )}
    />
  );
}
