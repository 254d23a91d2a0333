import { useState } from 'preact/hooks';
import { tell, undo } from '../changes/changes';
import { Button } from '../components/Button';
import { FormDialog } from '../components/Dialog';
import { Failure } from '../components/Notice';
import { type ActionRef, call } from '../kept/tools';
import { useRequest } from '../kept/use-request';
import { length } from '../text/quantities';
import { wallTime } from '../text/times';

// Earlier than this, the tap is as likely to be a slip.
const EARLY_MINUTES = 15;

/** By Kept's clock, which this device's may not match. */
async function minutesUntil(due: string): Promise<number> {
  const { date, now } = await call('get_today', {});
  const then = wallTime(new Date(due)).replace(' ', 'T');
  return (Date.parse(`${then}Z`) - Date.parse(`${date}T${now}Z`)) / 60_000;
}

interface Props {
  runId: string;
  title: string;
  due: string;
  onDone?: () => void;
}

type UndoProps = Pick<Props, 'title' | 'onDone'> & { report: ActionRef };

/** For as long as the run stands as collected, and on any device. */
export function NotCollected({ report, title, onDone }: UndoProps) {
  const request = useRequest();
  return (
    <>
      <Button
        small
        icon="undo"
        label={`Undo, not collected: ${title}`}
        busy={request.busy}
        onClick={() => request.send(() => undo([report]).then(onDone))}
      >
        Undo
      </Button>
      <Failure text={request.failure} />
    </>
  );
}

/** It stands everyone down and silences the alarm. The page needs a ChangeDock. */
export function Collected({ runId, title, due, onDone }: Props) {
  const [early, setEarly] = useState<number>();
  const [tapping, confirming] = [useRequest(), useRequest()];

  async function report() {
    const { plan_id, action_id } = await call('report_outcome', {
      outcome: 'collected',
      event_id: runId,
    });
    tell(`Collected: ${title}.`, plan_id && action_id ? [{ plan_id, action_id }] : []);
    setEarly(undefined);
    onDone?.();
  }

  async function check() {
    const minutes = await minutesUntil(due);
    if (minutes > EARLY_MINUTES) setEarly(minutes);
    else await report();
  }

  return (
    <>
      <Button
        small
        icon="check"
        label={`Collected: ${title}`}
        busy={tapping.busy}
        onClick={() => tapping.send(check)}
      >
        Collected
      </Button>
      <Failure text={tapping.failure} />
      {early !== undefined && (
        <FormDialog
          title="Collected already?"
          request={confirming}
          submitLabel="Yes, collected"
          onSubmit={report}
          onClose={() => setEarly(undefined)}
        >
          <p class="soft">
            {title} isn't due for another {length(early)}. Kept will stop asking, and won't raise
            the alarm.
          </p>
        </FormDialog>
      )}
    </>
  );
}
