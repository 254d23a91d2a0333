import { useState } from 'preact/hooks';
import { FormDialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { earlyDepartures } from '../../departure/departures';
import type { DialogProps } from '../../departure/part';
import { wordsFor } from '../../departure/wording';
import { useRequest } from '../../kept/use-request';
import { visible } from '../../text/words';

export function TimesDialog({ today, changer, onClose }: DialogProps) {
  const [deadline, setDeadline] = useState(today.deadline);
  const [start, setStart] = useState<string>();
  const [moved, setMoved] = useState(new Map<string, string>());
  const early = earlyDepartures(today);
  const last = today.departures.find(({ at }) => at === today.deadline)?.name ?? 'Everyone else';
  const words = wordsFor(today);
  const changes = {
    start,
    deadline: deadline === today.deadline && (start ?? moved.size) ? undefined : deadline,
    departures: [...moved].map(([name, at]) => ({ name, at })),
  };
  return (
    <FormDialog
      title={words.move}
      request={useRequest()}
      submitLabel="Preview"
      onSubmit={() => changer.update(changes).then(onClose)}
      onClose={onClose}
    >
      <p class="soft">For this day only. The routine stays as it is.</p>
      <div class="field-pair">
        {today.minutes_in < 0 && (
          <TextField
            required
            label="Start at"
            place="start"
            type="time"
            value={start ?? today.routine.now}
            onChange={setStart}
          />
        )}
        {early.map(({ name, at }) => (
          <TextField
            key={name}
            required
            label={`${visible(name)} at`}
            place={`departures[${String([...moved.keys()].indexOf(name))}]`}
            type="time"
            value={moved.get(name) ?? at}
            onChange={(time) => setMoved(new Map(moved).set(name, time))}
          />
        ))}
        {!today.endsEarly && (
          <TextField
            required
            label={early.length > 0 ? `${visible(last)} at` : words.deadline}
            place="deadline"
            type="time"
            value={deadline}
            onChange={setDeadline}
          />
        )}
      </div>
    </FormDialog>
  );
}
