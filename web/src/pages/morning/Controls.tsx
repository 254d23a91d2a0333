import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { isNear } from '../../departure/outlook';
import type { PartProps } from '../../departure/part';
import { Reports } from '../../departure/Reports';
import { wordsFor } from '../../departure/wording';
import { can } from '../../kept/household';
import { LateStartDialog } from './LateStartDialog';
import { TimesDialog } from './TimesDialog';
import { WhatIfDialog } from './WhatIfDialog';

export function Controls({ today, changer, stale }: PartProps & { stale: boolean }) {
  const [open, setOpen] = useState<'times' | 'late-start' | 'what-if'>();
  const dialog = { today, changer, onClose: () => setOpen(undefined) };
  const begun = today.minutes_in >= 0 && today.routine.tasks.some(({ done }) => done);
  const dayOff = { add_days_off: [{ from: today.date, to: today.date }] };

  return (
    <div class="cluster" role="group" aria-label="Tell Kept">
      {can('report') && isNear(today) && <Reports today={today} changer={changer} stale={stale} />}
      {can('report') && (
        <Button small onClick={() => setOpen('times')}>
          {wordsFor(today).move}
        </Button>
      )}
      {can('report') && !today.stays_in && !begun && (
        <Button small onClick={() => setOpen('late-start')}>
          Late start…
        </Button>
      )}
      {can('propose') && !today.stays_in && (
        <Button small onClick={() => changer.sendWeek(dayOff)}>
          Day off
        </Button>
      )}
      <Button small onClick={() => setOpen('what-if')}>
        What if…
      </Button>
      {open === 'times' && <TimesDialog {...dialog} />}
      {open === 'late-start' && <LateStartDialog {...dialog} />}
      {open === 'what-if' && <WhatIfDialog {...dialog} />}
    </div>
  );
}
