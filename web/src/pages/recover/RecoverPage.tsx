import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { RadioField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Failure } from '../../components/Notice';
import { Empty, Page, Pending } from '../../components/Page';
import type { FoundHousehold } from '../../kept/backups-api';
import { useRequest } from '../../kept/use-request';
import { moment } from '../../text/times';
import { capitalised, joined, visible } from '../../text/words';
import { PhraseField } from '../backups/off-site/PhraseField';
import { blankForm, whereaboutsOf } from '../backups/off-site/place-form';
import { PlaceFields } from '../backups/off-site/PlaceFields';
import { restoreHousehold } from './restoring';
import { useRecovery } from './use-recovery';

const ELSEWHERE = 'elsewhere';

export function RecoverPage() {
  const live = useRecovery();
  const recovery = live.data.value;
  return (
    <Page
      title="Restore from a backup"
      back={{ href: '#/', label: 'Back to the start' }}
      lead="Kept copies itself with every backup. This brings the household back, and then your files."
    >
      {!recovery ? (
        <Pending live={live} />
      ) : recovery.possible ? (
        <RecoverForm found={recovery.found} lookAgain={live.reload} />
      ) : (
        <Empty icon="home" title="This Kept already has a household">
          <p>
            Only a new one can take another. To get files back, go to{' '}
            <a href="#/backups">Backups</a>.
          </p>
        </Empty>
      )}
    </Page>
  );
}

const optionOf = ({ path, saved_at, adults }: FoundHousehold) => ({
  value: path,
  label: joined(new Intl.ListFormat('en-GB').format(adults), capitalised(moment(saved_at))),
  hint: visible(path),
});

function RecoverForm({ found, lookAgain }: { found: FoundHousehold[]; lookAgain: () => void }) {
  const [picked, setPicked] = useState<string>();
  const [form, setForm] = useState(blankForm('folder'));
  const [phrase, setPhrase] = useState('');
  const request = useRequest();
  const newestFirst = found.toSorted((one, other) => other.saved_at.localeCompare(one.saved_at));
  const copy = picked ? found.find(({ path }) => path === picked) : newestFirst[0];
  const needsPhrase = !copy && form.kind !== 'folder';

  const restore = () =>
    restoreHousehold({
      ...(copy ? { address: copy.path } : whereaboutsOf(form)),
      phrase: copy?.is_sealed === false ? undefined : phrase,
    });

  return (
    <Form class="card padded stack" request={request} onSubmit={() => request.send(restore)}>
      {found.length > 0 ? (
        <RadioField
          label="Which backup"
          place={copy && 'address'}
          options={[...newestFirst.map(optionOf), { value: ELSEWHERE, label: 'Somewhere else' }]}
          value={copy?.path ?? ELSEWHERE}
          onChange={setPicked}
        />
      ) : (
        <div class="field-with-button">
          <p class="small soft">
            No backup was found on a plugged-in disk. Plug it in, or say where it is.
          </p>
          <Button small icon="repeat" onClick={lookAgain}>
            Look again
          </Button>
        </div>
      )}
      {!copy && (
        <PlaceFields
          form={form}
          folderHint="Its full path on the computer that runs Kept, such as /media/usb."
          onChange={setForm}
        />
      )}
      {copy?.is_sealed !== false && (
        <PhraseField
          required={needsPhrase}
          hint={
            needsPhrase
              ? 'The twelve words on your paper. An off-site backup cannot be opened without them.'
              : 'The twelve words on your paper, if you have them. An ordinary disk opens without, and you then enter your passwords again.'
          }
          value={phrase}
          onChange={setPhrase}
        />
      )}
      <Failure text={request.failure} />
      <div class="cluster">
        <Button look="primary" icon="undo" busy={request.busy}>
          Restore my household
        </Button>
        <span class="small soft" role="status">
          {request.busy && 'Reading the backup. Keep this page open.'}
        </span>
      </div>
    </Form>
  );
}
