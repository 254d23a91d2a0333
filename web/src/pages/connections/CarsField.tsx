import { SelectField } from '../../components/Fields';
import { Failure } from '../../components/Notice';
import { household } from '../../kept/household';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { count } from '../../text/quantities';

const USUAL = [0, 1, 2, 3, 4];

/** Saves as it is chosen. */
export function CarsField() {
  const request = useRequest();
  const saved = household.data.value?.cars;
  const options = [...new Set([...USUAL, saved ?? 0])].map((cars) => ({
    value: String(cars),
    label: cars === 0 ? 'No car' : count(cars, 'car'),
  }));
  const save = (cars: string) => call('set_household', { cars: Number(cars) }).then(household.set);
  return (
    <div class="card padded stack-tight">
      <SelectField
        label="Cars"
        options={saved === undefined ? [{ value: '', label: 'Not said' }, ...options] : options}
        value={String(saved ?? '')}
        onChange={(cars) => request.send(() => save(cars))}
      />
      <p class="small soft">So that Kept doesn't count on two of you driving when you share one.</p>
      <Failure text={request.failure} />
    </div>
  );
}
