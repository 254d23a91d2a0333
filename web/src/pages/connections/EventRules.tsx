import { Chips } from '../../components/Chips';
import { Disclosure } from '../../components/Disclosure';
import { Choice, SelectField, TextField } from '../../components/Fields';
import { ItemList } from '../../components/ItemList';
import { spoken } from '../../departure/clock';
import type { EventRule } from '../../kept/recovery-types';
import { asOptions, flexibilityNames } from '../../recovery/wording';
import { joined } from '../../text/words';
import type { ProfileProps } from './part';

const FLEXIBILITIES = [
  { value: '', label: 'Go by its title' },
  { value: 'protected', label: 'Protected: never be late' },
  { value: 'fixed', label: "Fixed: can't move, but can be late" },
  { value: 'movable', label: 'Can move' },
];

function summaryOf(rule: EventRule): string {
  return joined(
    rule.flexibility && flexibilityNames[rule.flexibility],
    rule.pickup && 'a pickup',
    rule.people.join(', '),
    rule.place && `at ${rule.place}`,
    rule.latest && `by ${spoken(rule.latest)}`,
    rule.tell.length > 0 && `tell ${rule.tell.join(', ')}`,
    rule.needs && `needs ${rule.needs}`,
    rule.flight && `flight ${rule.flight}`,
    rule.parcel && `parcel ${rule.parcel}`,
  );
}

export function EventRules({ profile, people, contacts, save }: ProfileProps) {
  return (
    <ItemList<EventRule>
      title="Event rules"
      lead="Without one, pickups are protected, meals can move, and everything else is fixed."
      noun="rule"
      empty="None yet. Add one to protect swimming, say, or to keep dinner from going past eight."
      items={profile.rules}
      blank={{}}
      save={(rules) => save({ rules })}
      row={(rule) => ({ icon: 'calendar', title: rule.match, detail: summaryOf(rule) })}
      fields={({ text, flag, list }) => (
        <>
          <TextField required label="Events whose title has" {...text('match')} />
          <SelectField label="If plans change" options={FLEXIBILITIES} {...text('flexibility')} />
          <Choice label="It's a pickup, which a contact could do" {...flag('pickup')} />
          <Chips label="Who has to be there" options={asOptions(people)} {...list('people')} />
          <Chips
            label="Who to tell of a change"
            options={asOptions(contacts.map(({ name }) => name))}
            {...list('tell')}
          />
          <div class="field-pair">
            <TextField label="Place (optional)" {...text('place')} />
            <TextField label="Latest start (optional)" type="time" {...text('latest')} />
          </div>
          <Disclosure summary="Deliveries and flights">
            <TextField label="Waits for the delivery whose title has" {...text('needs')} />
            <div class="field-pair">
              <TextField label="Flight number" placeholder="BAW117" {...text('flight')} />
              <TextField label="Tracking number" {...text('parcel')} />
            </div>
          </Disclosure>
        </>
      )}
    />
  );
}
