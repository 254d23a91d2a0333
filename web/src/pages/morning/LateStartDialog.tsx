import { useState } from 'preact/hooks';
import { FormDialog } from '../../components/Dialog';
import { RadioField } from '../../components/Fields';
import { later, spoken } from '../../departure/clock';
import { earlyDepartures, endOf } from '../../departure/departures';
import type { DialogProps } from '../../departure/part';
import { useRequest } from '../../kept/use-request';

const DELAYS = { 30: 'Half an hour', 60: '1 hour', 90: '90 minutes', 120: '2 hours' };

/** Moves the start and every departure together. */
export function LateStartDialog({ today, changer, onClose }: DialogProps) {
  const [delay, setDelay] = useState('120');
  const shifted = (minutes: number) => ({
    start: later(today.routine.now, minutes),
    deadline: later(today.deadline, minutes),
    departures: earlyDepartures(today).map(({ name, at }) => ({ name, at: later(at, minutes) })),
  });
  const options = Object.entries(DELAYS).map(([value, label]) => {
    const moved = (at: string) => spoken(later(at, Number(value)));
    return {
      value,
      label,
      hint: `Start at ${moved(today.routine.now)}, and leave by ${moved(endOf(today).at)}`,
    };
  });
  return (
    <FormDialog
      title="A late start"
      request={useRequest()}
      submitLabel="Preview"
      onSubmit={() => changer.update(shifted(Number(delay))).then(onClose)}
      onClose={onClose}
    >
      <p class="soft">
        Everything moves, for this day only. If it's only for some, say so on the{' '}
        <a href="#/week">Week page</a>.
      </p>
      <RadioField label="How much later" options={options} value={delay} onChange={setDelay} />
    </FormDialog>
  );
}
