import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { minutesBetween } from '../../departure/clock';
import { isNear, nameOf } from '../../departure/outlook';
import { can } from '../../kept/household';
import { BusyDialog } from './BusyDialog';
import type { PartProps } from './part';
import { TimesDialog } from './TimesDialog';
import { WhatIfDialog } from './WhatIfDialog';

export function Controls({ today, changer }: PartProps) {
  const [open, setOpen] = useState<'busy' | 'times' | 'what-if'>();
  const dialog = { today, changer, onClose: () => setOpen(undefined) };
  const reporting = can('report') && isNear(today);
  const busyNow = today.routine.blocks
    .filter(({ from = today.now }) => minutesBetween(from, today.now) >= 0)
    .filter(({ to }) => minutesBetween(today.now, to) > 0)
    .map(({ resource }) => resource);
  const dayOff = { add_days_off: [{ from: today.date, to: today.date }] };

  return (
    <div class="cluster" role="group" aria-label="Tell Kept">
      {reporting && (
        <>
          <Button small icon="clock" onClick={() => setOpen('busy')}>
            Busy until…
          </Button>
          {[...new Set(busyNow)].map((name) => (
            <Button key={name} small onClick={() => changer.send({ unblock: [name] })}>
              {nameOf(name)} is free now
            </Button>
          ))}
          <Button small icon="arrow" onClick={() => changer.send({ left: true })}>
            We've left
          </Button>
        </>
      )}
      {can('report') && (
        <Button small onClick={() => setOpen('times')}>
          Leave at another time
        </Button>
      )}
      {can('propose') && (
        <Button small onClick={() => changer.sendWeek(dayOff)}>
          Day off
        </Button>
      )}
      <Button small onClick={() => setOpen('what-if')}>
        What if…
      </Button>
      {open === 'busy' && <BusyDialog {...dialog} />}
      {open === 'times' && <TimesDialog {...dialog} />}
      {open === 'what-if' && <WhatIfDialog {...dialog} />}
    </div>
  );
}
