import { useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Dialog } from '../components/Dialog';
import { BusyDialog } from './BusyDialog';
import { minutesBetween } from './clock';
import { stillHome } from './departures';
import { nameOf } from './outlook';
import type { DialogProps, PartProps } from './part';
import { useSettling } from './use-settling';
import { wordsFor } from './wording';

/** The buttons that say how things stand: who or what is busy or free, and who has left. */
export function Reports({ today, changer, stale }: PartProps & { stale: boolean }) {
  const [open, setOpen] = useState<'busy' | 'gone'>();
  const dialog = { today, changer, onClose: () => setOpen(undefined) };
  const busyNow = today.routine.blocks
    .filter(({ from = today.now }) => minutesBetween(from, today.now) >= 0)
    .filter(({ to }) => minutesBetween(today.now, to) > 0)
    .map(({ resource }) => resource);
  const button = { small: true, unavailable: stale };
  // Once one routine closes, the same button would close the next.
  const settling = useSettling(today.date + today.routine.id);
  return (
    <>
      <Button {...button} icon="clock" onClick={() => setOpen('busy')}>
        Busy until…
      </Button>
      {[...new Set(busyNow)].map((name) => (
        <Button key={name} {...button} onClick={() => changer.send({ unblock: [name] })}>
          {nameOf(name)} is free now
        </Button>
      ))}
      {!today.stays_in && stillHome(today).length > 1 && (
        <Button {...button} icon="person" onClick={() => setOpen('gone')}>
          Someone has left…
        </Button>
      )}
      <Button
        {...button}
        unavailable={stale || settling}
        icon={today.stays_in ? 'moon' : 'arrow'}
        onClick={() => changer.send({ left: true })}
      >
        {wordsFor(today).over}
      </Button>
      {open === 'busy' && <BusyDialog {...dialog} />}
      {open === 'gone' && <GoneDialog {...dialog} />}
    </>
  );
}

function GoneDialog({ today, changer, onClose }: DialogProps) {
  return (
    <Dialog title="Who has left?" onClose={onClose}>
      <p class="soft">The plan goes on for everyone else.</p>
      <div class="stack-tight">
        {stillHome(today).map((name) => (
          <Button
            key={name}
            unavailable={changer.busy}
            onClick={() => {
              changer.send({ gone: [name] });
              onClose();
            }}
          >
            {nameOf(name)} has left
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
