import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { SelectField } from '../../components/Fields';
import { Failure } from '../../components/Notice';
import { Section } from '../../components/Page';
import { Row, Rows } from '../../components/Rows';
import { library } from '../../jam/library';
import { folders } from '../../kept/household';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { goToResult } from '../../shell/router';
import { count } from '../../text/quantities';

const USUAL_DAYS = [1, 7, 30, 90, 365];

const WHAT_STAYS =
  'Kept warns you first, and saves what you marked. MIDI, exported moments and recordings kept for good stay until you delete them.';

const period = (days: number) => (days === 0 ? 'For ever' : `For ${count(days, 'day')}`);

export function Storage({ days }: { days: number }) {
  const request = useRequest();
  const [changing, setChanging] = useState(false);
  const hasDisk = folders.value.some(({ role }) => role === 'backup');
  const backUp = () =>
    request.send(async () => {
      const { folder } = await call('grant_recordings', {});
      goToResult(await call('run_task', { task: `Back up ${folder}` }));
    });
  return (
    <Section title="Looking after recordings">
      <Rows>
        <Row
          icon="clock"
          title={`Sound is stored ${period(days).toLowerCase()}`}
          detail={days > 0 ? WHAT_STAYS : 'So is MIDI. Nothing goes until someone deletes it.'}
        >
          <Button
            small
            look="quiet"
            label="Change how long recordings are kept"
            onClick={() => setChanging(true)}
          >
            Change
          </Button>
        </Row>
        <Row icon="disk" title="Backup" detail="Copies exported moments to the backup disk.">
          {hasDisk ? (
            <Button small look="quiet" busy={request.busy} onClick={backUp}>
              Back these up
            </Button>
          ) : (
            <a class="button button-quiet button-small" href="#/folders">
              Add a backup disk
            </a>
          )}
        </Row>
      </Rows>
      <Failure text={request.failure} />
      {changing && <RetentionDialog days={days} onClose={() => setChanging(false)} />}
    </Section>
  );
}

function RetentionDialog({ days, onClose }: { days: number; onClose: () => void }) {
  const request = useRequest();
  const [chosen, setChosen] = useState(String(days));
  const choices = [...new Set([...USUAL_DAYS, days].filter(Boolean))].sort((a, b) => a - b);
  return (
    <FormDialog
      title="How long are recordings kept?"
      request={request}
      submitLabel="Save"
      onSubmit={async () => {
        await call('set_jam_retention', { days: Number(chosen) });
        library.reload();
        onClose();
      }}
      onClose={onClose}
    >
      <SelectField
        label="Keep sound recordings"
        place="days"
        options={[...choices, 0].map((one) => ({ value: String(one), label: period(one) }))}
        value={chosen}
        onChange={setChosen}
      />
      <p class="small soft">
        Those that are already older go too, after a warning of at least a day, and can't be brought
        back. MIDI never expires.
      </p>
    </FormDialog>
  );
}
