import { useState } from 'preact/hooks';
import { Chips } from '../../components/Chips';
import { FormDialog } from '../../components/Dialog';
import { type Option, RadioField, SelectField, TextField } from '../../components/Fields';
import type { Weekday } from '../../kept/departure-types';
import { Refused } from '../../kept/failures';
import { useRequest } from '../../kept/use-request';
import { capitalised, visible } from '../../text/words';
import { weekdays } from '../routine/weekdays';
import { backUp, type Destination, type Source } from './tasks';

type Often = 'now' | 'night' | 'week';

const OFTEN: Option<Often>[] = [
  { value: 'now', label: 'Once, now' },
  { value: 'night', label: 'Every night' },
  { value: 'week', label: 'On some days of the week' },
];

interface Props {
  sources: Source[];
  destinations: Destination[];
  often?: Often;
  onClose: () => void;
}

const optionsOf = (named: { name: string }[]) =>
  named.map(({ name }, index) => ({ value: String(index), label: visible(name) }));

const onlyName = ([first, ...others]: { name: string }[]) =>
  first && others.length === 0 ? visible(first.name) : undefined;

export function BackUpDialog({ sources, destinations, often: usual = 'now', onClose }: Props) {
  const [from, setFrom] = useState('0');
  const [to, setTo] = useState('0');
  const [often, setOften] = useState(usual);
  const [days, setDays] = useState<Weekday[]>([]);
  const [time, setTime] = useState('');
  const request = useRequest();
  const [folder, place] = [onlyName(sources), onlyName(destinations)];

  async function submit() {
    const [source, destination] = [sources[Number(from)], destinations[Number(to)]];
    if (!source || !destination) return;
    if (often === 'now') return backUp(source, destination);
    const on = often === 'week' ? weekdays.filter((day) => days.includes(day)) : undefined;
    if (on?.length === 0) throw new Refused('Choose at least one day.', { place: 'on' });
    await backUp(source, destination, { every: often, on, at: time || undefined });
  }

  return (
    <FormDialog
      title={`Back up ${folder ?? 'a folder'}${place ? ` to ${place}` : ''}`}
      request={request}
      submitLabel={often === 'now' ? 'Back up' : 'Preview'}
      onSubmit={submit}
      onClose={onClose}
    >
      {!folder && (
        <SelectField label="Folder" options={optionsOf(sources)} value={from} onChange={setFrom} />
      )}
      {!place && (
        <SelectField label="To" options={optionsOf(destinations)} value={to} onChange={setTo} />
      )}
      <RadioField label="How often" options={OFTEN} value={often} onChange={setOften} />
      {often === 'week' && (
        <Chips
          even
          label="Days"
          place="on"
          options={weekdays.map((day) => ({ value: day, label: capitalised(day) }))}
          values={days}
          onChange={setDays}
        />
      )}
      {often !== 'now' && (
        <TextField
          label="At"
          place="at"
          type="time"
          hint="Leave it empty for the small hours."
          value={time}
          onChange={setTime}
        />
      )}
    </FormDialog>
  );
}
