import { useState } from 'preact/hooks';
import { FormDialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { useRequest } from '../../kept/use-request';
import type { DialogProps } from './part';

export function TimesDialog({ today, changer, onClose }: DialogProps) {
  const [deadline, setDeadline] = useState(today.deadline);
  const [start, setStart] = useState<string>();
  return (
    <FormDialog
      title="Leave at another time"
      request={useRequest()}
      submitLabel="Preview"
      onSubmit={() => changer.update({ deadline, start }).then(onClose)}
      onClose={onClose}
    >
      <p class="soft">For this morning only. The routine stays as it is.</p>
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
        <TextField
          required
          label="Leave at"
          place="deadline"
          type="time"
          value={deadline}
          onChange={setDeadline}
        />
      </div>
    </FormDialog>
  );
}
