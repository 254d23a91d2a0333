import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { FormDialog } from '../components/Dialog';
import { SelectField, TextField } from '../components/Fields';
import { useRequest } from '../kept/use-request';
import { later } from './clock';
import { stillHome } from './departures';
import { nameOf } from './outlook';
import type { DialogProps } from './part';

const QUICK_MINUTES = [5, 10, 15];

export function BusyDialog({ today, changer, onClose }: DialogProps) {
  const { people = [], resources } = today.routine;
  const things = resources.filter((name) => ![...people, ...today.absent].includes(name));
  const thingsFirst = [...things, ...stillHome(today)];
  const [resource, setResource] = useState(thingsFirst[0] ?? '');
  const [to, setTo] = useState(later(today.now, 5));
  return (
    <FormDialog
      title="Someone or something is busy"
      request={useRequest()}
      submitLabel="Tell Kept"
      onSubmit={() => changer.update({ blocks: [{ resource, to }] }).then(onClose)}
      onClose={onClose}
    >
      <div class="field-pair">
        <SelectField
          label="Who or what"
          options={thingsFirst.map((value) => ({ value, label: nameOf(value) }))}
          value={resource}
          onChange={setResource}
        />
        <TextField required label="Until" place="blocks" type="time" value={to} onChange={setTo} />
      </div>
      <div class="cluster">
        {QUICK_MINUTES.map((minutes) => (
          <Button key={minutes} small onClick={() => setTo(later(today.now, minutes))}>
            {minutes} minutes
          </Button>
        ))}
      </div>
    </FormDialog>
  );
}
