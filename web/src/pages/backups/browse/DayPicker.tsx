import { useEffect, useState } from 'preact/hooks';
import { SelectField, TextField } from '../../../components/Fields';
import type { BackupDay, BackupRun } from '../../../kept/types';
import { count } from '../../../text/quantities';
import { moment, onTheClock } from '../../../text/times';
import { capitalised, joined } from '../../../text/words';
import { type Spot, spotAddress } from '../addresses';
import { changesIn, endings } from '../wording';

// A year that is still being typed, such as 0002, is a date too.
const WHOLE_DATE = /^[12]\d{3}-/;

const labelOf = (run: BackupRun) =>
  joined(capitalised(moment(run.time)), changesIn(run), endings[run.ending]?.toLowerCase());

interface Props {
  backupId: number;
  day: BackupDay;
  spot: Spot;
}

export function DayPicker({ backupId, day: { shown, runs }, spot }: Props) {
  const date = spot.date ?? onTheClock(shown.time).date;
  const [typed, setTyped] = useState(date);
  useEffect(() => setTyped(date), [date]);
  const open = (when: Spot) => {
    location.hash = spotAddress(backupId, { ...when, folder: spot.folder });
  };
  const offered = runs.some(({ run }) => run === shown.run) ? runs : [shown, ...runs];
  return (
    <div class="stack-tight">
      <div class="day-picker">
        <SelectField
          label="As backed up"
          options={offered.map((run) => ({ value: String(run.run), label: labelOf(run) }))}
          value={String(spot.run ?? shown.run)}
          onChange={(run) => open({ run: Number(run) })}
        />
        <TextField
          label="Or go to a day"
          type="date"
          value={typed}
          onChange={(chosen) => {
            setTyped(chosen);
            if (WHOLE_DATE.test(chosen)) open({ date: chosen });
          }}
        />
      </div>
      <p class="small soft" role="status">
        {joined(count(shown.files, 'file'), changesIn(shown), endings[shown.ending]?.toLowerCase())}
      </p>
    </div>
  );
}
