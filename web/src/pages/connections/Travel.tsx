import { Disclosure } from '../../components/Disclosure';
import { NumberField, SelectField, TextField } from '../../components/Fields';
import { ItemList } from '../../components/ItemList';
import type { Place, Ride, Trip } from '../../kept/recovery-types';
import { asOptions } from '../../recovery/wording';
import { count, money } from '../../text/quantities';
import { joined } from '../../text/words';
import type { ProfileProps } from './part';

export function Places({ profile, save }: ProfileProps) {
  return (
    <ItemList<Place>
      title="Places"
      lead="Name them as your calendar does. An event with no place is at Home."
      noun="place"
      empty="None yet. Add the school with its number, and Kept gives it to you if nobody can collect."
      items={profile.places}
      blank={{}}
      save={(places) => save({ places })}
      row={({ name, address, phone }) => ({
        icon: 'pin',
        title: name,
        detail: joined(address, phone),
      })}
      fields={({ text, number }) => (
        <>
          <TextField required label="Name" placeholder="School" {...text('name')} />
          <TextField label="Address (optional)" {...text('address')} />
          <TextField label="Phone (optional)" inputMode="tel" {...text('phone')} />
          <TextField label="Link for bookings (optional)" inputMode="url" {...text('link')} />
          <Disclosure summary="Coordinates, for live traffic and rides">
            <div class="field-pair">
              <NumberField format="signed" label="Latitude" {...number('latitude')} />
              <NumberField format="signed" label="Longitude" {...number('longitude')} />
            </div>
          </Disclosure>
        </>
      )}
    />
  );
}

export function Trips({ profile, people, save }: ProfileProps) {
  return (
    <ItemList<Trip>
      title="Trips"
      lead="How long it usually takes to get somewhere."
      noun="trip"
      empty={`None yet, so Kept allows ${count(profile.travel_minutes, 'minute')} for every trip.`}
      items={profile.trips}
      blank={{}}
      save={(trips) => save({ trips })}
      row={({ from, to, minutes, who, sensor }) => ({
        icon: 'detour',
        title: `${from || 'Anywhere'} to ${to}`,
        detail: joined(count(minutes, 'minute'), who, sensor),
      })}
      fields={({ text, number }) => (
        <>
          <div class="field-pair">
            <TextField label="From" placeholder="Anywhere" {...text('from')} />
            <TextField required label="To" {...text('to')} />
          </div>
          <div class="field-pair">
            <NumberField required label="Minutes" {...number('minutes')} />
            <SelectField
              label="For"
              options={[{ value: '', label: 'Anyone' }, ...asOptions(people)]}
              {...text('who')}
            />
          </div>
          <TextField
            label="Home Assistant sensor (optional)"
            placeholder="sensor.travel_time"
            inputMode="url"
            {...text('sensor')}
          />
        </>
      )}
    />
  );
}

export function Rides({ profile: { rides, currency }, save }: ProfileProps) {
  return (
    <ItemList<Ride>
      title="Rides"
      lead="Your own estimates. Kept gives you the link or number, and you book. Never for a child alone."
      noun="ride"
      empty="None yet. Add a taxi firm or an app that you use."
      items={rides}
      blank={{}}
      save={(all) => save({ rides: all })}
      row={({ name, wait_minutes, cost, phone }) => ({
        icon: 'car',
        title: name,
        detail: joined(`Comes in ${count(wait_minutes, 'minute')}`, money(cost, currency), phone),
      })}
      fields={({ text, number }) => (
        <>
          <TextField
            required
            label="Name"
            hint="With “Uber” in the name, the link is filled in for you."
            {...text('name')}
          />
          <div class="field-pair">
            <NumberField required label="Minutes to come" {...number('wait_minutes')} />
            <NumberField required format="money" label={`Cost (${currency})`} {...number('cost')} />
          </div>
          <NumberField label="Minutes on the road (optional)" {...number('minutes')} />
          <TextField label="Phone (optional)" inputMode="tel" {...text('phone')} />
          <TextField label="Link (optional)" inputMode="url" {...text('link')} />
        </>
      )}
    />
  );
}
