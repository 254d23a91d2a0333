import './Browse.css';
import { Failure, Notice } from '../../../components/Notice';
import { Page, Pending } from '../../../components/Page';
import { useLiveFor } from '../../../kept/live';
import { call } from '../../../kept/tools';
import { usePolling } from '../../../kept/use-polling';
import { toBackups } from '../../../shell/router';
import { useReturnToPlace } from '../../../shell/use-return-to-place';
import { visible } from '../../../text/words';
import { currentSpot, spotAddress } from '../addresses';
import { nameOf } from '../tasks';
import { Contents } from './Contents';
import { DayPicker } from './DayPicker';
import { Lost } from './Lost';

/** What one backup held on one day. */
export function DayPage({ backupId }: { backupId: number }) {
  const spot = currentSpot();
  const live = useLiveFor('receipts', spot, (asked) =>
    call('get_backups', { backup_id: backupId, ...asked }),
  );
  const { asked, answer } = live.data.value ?? {};
  const [backup, day] = [answer?.backups[0], answer?.day];
  const refusal = live.refusal.value;
  useReturnToPlace(JSON.stringify(asked) === JSON.stringify(spot));

  if (!backup || !day || !asked) {
    return (
      <Page title="Browse a backup" back={toBackups}>
        <Pending live={live} />
        {refusal && Object.values(spot).some(Boolean) && (
          <a href={spotAddress(backupId)}>Open the newest backup</a>
        )}
      </Page>
    );
  }
  return (
    <Page title={visible(nameOf(backup))} back={toBackups}>
      <DayPicker backupId={backupId} day={day} spot={spot} />
      <Failure text={refusal} />
      {!backup.is_there && <DiskAway disk={backup.disk} lookAgain={live.reload} />}
      {!refusal && (
        <div key={day.shown.run} class="stack">
          <Lost backup={backup} day={day} />
          <Contents backup={backup} day={day} spot={asked} />
        </div>
      )}
    </Page>
  );
}

function DiskAway({ disk, lookAgain }: { disk: string; lookAgain: () => void }) {
  usePolling(lookAgain);
  return (
    <Notice tone="caution">
      <p>This is from memory. Plug in {visible(disk)} to see pictures or to restore.</p>
    </Notice>
  );
}
