import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { NumberField, SelectField, TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import type { Report } from '../../kept/recovery-types';
import { useRequest } from '../../kept/use-request';
import { hasMinutes, priorityOptions } from '../../recovery/wording';
import type { PartProps } from './use-recovery';

/** Only what was edited is sent, so a change made meanwhile on another screen stands. */
export function Limits({ context, report }: PartProps) {
  const [edits, setEdits] = useState<Report>({});
  const request = useRequest();
  const { disruption, deadline = '', budget, priority, currency } = context;
  const whose = context.disruptions.length > 1 && disruption?.who;
  const shown = { delay_minutes: disruption?.delay_minutes, deadline, budget, priority, ...edits };
  const edit = (more: Report) => setEdits((now) => ({ ...now, ...more }));

  function submit() {
    request.send(() => report(edits).then(() => setEdits((now) => (now === edits ? {} : now))));
  }

  return (
    <Form request={request} class="limits" aria-label="Your limits" onSubmit={submit}>
      {hasMinutes(disruption?.kind) && (
        <NumberField
          required
          label={whose ? `Minutes late (${whose})` : 'Minutes late'}
          place="delay_minutes"
          value={shown.delay_minutes}
          onChange={(minutes) => edit({ delay_minutes: minutes })}
        />
      )}
      <TextField
        label="Deadline"
        place="deadline"
        type="time"
        value={shown.deadline}
        onChange={(time) => edit({ deadline: time })}
      />
      <NumberField
        required
        format="money"
        label={`Budget (${currency})`}
        place="budget"
        value={shown.budget}
        onChange={(amount) => edit({ budget: amount })}
      />
      <SelectField
        label="What matters most"
        options={priorityOptions}
        value={shown.priority}
        onChange={(chosen) => edit({ priority: chosen })}
      />
      {Object.keys(edits).length > 0 && (
        <Button look="primary" busy={request.busy}>
          Update
        </Button>
      )}
      <Failure text={request.failure} />
    </Form>
  );
}
