import type { Profile } from '../../kept/recovery-types';
import { call } from '../../kept/tools';
import { CarsField } from './CarsField';
import { EventRules } from './EventRules';
import type { PartProps } from './part';
import { Preferences } from './Preferences';
import { Places, Rides, Trips } from './Travel';

export function Household({ constraints, onConstraints }: PartProps) {
  const save = (changes: Partial<Profile>) =>
    call('set_recovery_profile', { profile: { ...constraints.profile, ...changes } }).then(
      onConstraints,
    );
  return (
    <>
      <CarsField />
      {[Preferences, Places, Trips, EventRules, Rides].map((Part, index) => (
        <Part key={index} {...constraints} save={save} />
      ))}
    </>
  );
}
