import { Button } from '../../components/Button';
import { Disclosure } from '../../components/Disclosure';
import { Icon } from '../../components/Icon';
import { type Line, Lines } from '../../components/Lines';
import { Name } from '../../components/Name';
import { Failure, Notice, Tag } from '../../components/Notice';
import { useTaps } from '../../components/use-taps';
import type { Backup } from '../../kept/types';
import { receiptAddress } from '../../shell/router';
import { count, size } from '../../text/quantities';
import { moment } from '../../text/times';
import { capitalised, joined } from '../../text/words';
import { spotAddress } from './addresses';
import * as tasks from './tasks';
import { endings } from './wording';

const when = (time: string | undefined) => time && capitalised(moment(time));

function factsOf(backup: Backup): Line[] {
  const { checked_at, percent_read = 100, bytes_free } = backup;
  const share = percent_read < 100 ? `${String(percent_read)}% read` : 'all read';
  return [
    ['Last good copy', when(backup.last_good) ?? 'None yet'],
    ['Holds', joined(count(backup.files, 'file'), backup.bytes > 0 && size(backup.bytes))],
    ['Last checked', checked_at ? joined(when(checked_at), share) : 'Not yet'],
    ['Room left', bytes_free === undefined ? undefined : size(bytes_free)],
    ["Kept's own copy", when(backup.household_saved_at)],
  ];
}

/** One folder's copy on one disk or off-site place. */
export function BackupRow({ backup }: { backup: Backup }) {
  const { tap, failure } = useTaps();
  const { is_there, alarm, damage, receipt_id } = backup;
  const ending = backup.last_ending && endings[backup.last_ending];
  const mayMend = backup.damaged > 0 && !backup.off_site;
  const needingDisk = (name: string, work: () => Promise<unknown>) => {
    const props = tap(name, work);
    return { ...props, unavailable: props.unavailable || !is_there };
  };
  const backUp = () => tasks.backUp(tasks.sourceOf(backup), tasks.destinationOf(backup));
  const putBack = () => tasks.restore(backup, backup.folder, { replace: true });

  return (
    <li class="backup">
      <div class="cluster">
        <span class="row-icon">
          <Icon name={backup.off_site ? 'globe' : 'disk'} />
        </span>
        <h3>
          <Name text={backup.disk} />
        </h3>
        {backup.off_site ? (
          <Tag>Encrypted</Tag>
        ) : (
          <Tag tone={is_there ? 'quiet' : 'caution'}>
            {is_there ? 'Plugged in' : 'Not plugged in'}
          </Tag>
        )}
        {backup.under_way && <Tag>Backing up now</Tag>}
        {ending && !backup.under_way && <Tag tone="caution">{ending}</Tag>}
      </div>
      {alarm && (
        <Notice tone="bad">
          <p>{alarm} The earlier copies are kept, whichever you choose.</p>
          <div class="cluster">
            <Button look="primary" icon="undo" {...needingDisk('put back', putBack)}>
              Put the good files back
            </Button>
            <Button {...needingDisk('accept', () => tasks.acceptChanges(backup))}>
              That was meant
            </Button>
          </div>
        </Notice>
      )}
      {damage && (
        <Notice tone="bad">
          <p>
            {damage}
            {mayMend && ' Backing up again mends whatever is still in the folder.'}
          </p>
        </Notice>
      )}
      {[backup.room_warning, backup.household_problem].filter(Boolean).map((worry) => (
        <Notice key={worry} tone="caution">
          <p>{worry}</p>
        </Notice>
      ))}
      <Lines lines={factsOf(backup)} />
      <div class="cluster">
        <Button {...needingDisk('back up', backUp)}>Back up now</Button>
        <Button {...needingDisk('check', () => tasks.check(backup))}>Check now</Button>
        <a class="button button-plain button-small" href={spotAddress(backup.backup_id)}>
          Browse and restore
        </a>
      </div>
      <Disclosure summary="More">
        <div class="cluster">
          {receipt_id && (
            <a class="button button-plain button-small" href={receiptAddress(receipt_id)}>
              Last backup's receipt
            </a>
          )}
          <Button {...needingDisk('check all', () => tasks.check(backup, true))}>
            Check every file
          </Button>
          {backup.damage && !backup.off_site && (
            <Button {...needingDisk('drop', () => tasks.giveUpOnDamaged(backup))}>
              Give up on the damaged files…
            </Button>
          )}
          <Button {...tap('give up', () => tasks.giveUp(backup))}>Give up on this backup…</Button>
        </div>
        <p class="small soft">
          Give up only on what is gone for good. Kept asks first, and deletes nothing.
        </p>
      </Disclosure>
      <Failure text={failure} />
    </li>
  );
}
