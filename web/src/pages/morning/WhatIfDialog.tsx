import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { later } from '../../departure/clock';
import { occasionOf } from '../../departure/outlook';
import { PlanPreview } from '../../departure/PlanPreview';
import type { Reading } from '../../kept/departure-types';
import { hasMorning } from '../../kept/results';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import type { DialogProps } from '../../departure/part';

export function WhatIfDialog({ today, onClose }: DialogProps) {
  const [now, setNow] = useState(later(today.minutes_in < 0 ? today.routine.now : today.now, 10));
  const [answer, setAnswer] = useState<Reading>();
  const request = useRequest();
  return (
    <Dialog title="What if it were later?" onClose={onClose}>
      <p class="soft">See the plan from another time, with no more done. Nothing is saved.</p>
      <Form
        request={request}
        class="field-with-button"
        onSubmit={() => {
          setAnswer(undefined);
          request.send(() => call('read_departure', { ...occasionOf(today), now }).then(setAnswer));
        }}
      >
        <TextField
          required
          label="If it were"
          place="now"
          type="time"
          value={now}
          onChange={setNow}
        />
        <Button look="primary" busy={request.busy}>
          Show
        </Button>
      </Form>
      <Failure text={request.failure} />
      {hasMorning(answer) && <PlanPreview plan={answer} />}
    </Dialog>
  );
}
