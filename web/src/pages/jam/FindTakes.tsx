import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Disclosure } from '../../components/Disclosure';
import { NumberField, SelectField, TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import type { Search } from '../../jam/types';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { route, withQuery } from '../../shell/router';

type Filters = Pick<Search, 'from' | 'to' | 'key' | 'tempo'>;

const MAJOR = [
  'C',
  'D flat',
  'D',
  'E flat',
  'E',
  'F',
  'F sharp',
  'G',
  'A flat',
  'A',
  'B flat',
  'B',
];
const MINOR = [
  'C',
  'C sharp',
  'D',
  'E flat',
  'E',
  'F',
  'F sharp',
  'G',
  'G sharp',
  'A',
  'B flat',
  'B',
];
const KEYS = [
  { value: '', label: 'Any key' },
  ...[...MAJOR.map((tonic) => `${tonic} major`), ...MINOR.map((tonic) => `${tonic} minor`)].map(
    (key) => ({ value: key, label: key }),
  ),
];

/** The search is in the address, so that Back from a result returns to it. */
export function searchInAddress(): Filters | undefined {
  const given = (name: string) => route.value.query.get(name) || undefined;
  const tempo = Number(given('tempo')) || undefined;
  const filters = { from: given('from'), to: given('to'), key: given('key'), tempo };
  return Object.values(filters).some(Boolean) ? filters : undefined;
}

export function FindTakes() {
  const asked = searchInAddress();
  const [filters, setFilters] = useState<Filters>(asked ?? {});
  const [beganOpen] = useState(Boolean(asked));
  const change = (changed: Filters) => setFilters({ ...filters, ...changed });
  const request = useRequest();
  const show = (wanted: Filters) => {
    request.clear();
    setFilters(wanted);
    location.replace(withQuery('#/jam', wanted));
  };
  // Tried from here first, so that a refusal is shown beside its field.
  const search = () =>
    request.send(async () => {
      await call('search_jams', { ...filters, limit: 1, select: false });
      show(filters);
    });
  return (
    <Disclosure summary="Search by date, key or tempo" open={beganOpen}>
      <Form class="card padded jam-search" request={request} onSubmit={search}>
        <TextField
          label="From"
          place="from"
          type="date"
          value={filters.from ?? ''}
          onChange={(from) => change({ from: from || undefined })}
        />
        <TextField
          label="To"
          place="to"
          type="date"
          value={filters.to ?? ''}
          onChange={(to) => change({ to: to || undefined })}
        />
        <SelectField
          label="Key"
          place="key"
          options={KEYS}
          value={filters.key ?? ''}
          onChange={(key) => change({ key: key || undefined })}
        />
        <NumberField
          label="Tempo, roughly"
          place="tempo"
          placeholder="bpm"
          value={filters.tempo}
          onChange={(tempo) => change({ tempo })}
        />
        <div class="cluster">
          <Button look="primary" icon="look" busy={request.busy}>
            Search
          </Button>
          {asked && <Button onClick={() => show({})}>Show all jams</Button>}
        </div>
      </Form>
      <Failure text={request.failure} />
    </Disclosure>
  );
}
