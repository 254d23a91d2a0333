import { useState } from 'preact/hooks';
import { Button } from '../../../components/Button';
import { Copyable } from '../../../components/Copyable';
import { type Option, SelectField, TextField } from '../../../components/Fields';
import { Failure } from '../../../components/Notice';
import { RefusalAt } from '../../../components/Refusal';
import { readPublicKey } from '../../../kept/backups-api';
import { useRequest } from '../../../kept/use-request';
import { blankForm, type PlaceForm, type PlaceKind } from './place-form';

const KINDS: Option<PlaceKind>[] = [
  { value: 'sftp', label: 'Another computer or a NAS (SFTP)' },
  { value: 's3', label: 'Cloud storage (S3)' },
  { value: 'rclone', label: 'A service set up in rclone' },
  { value: 'folder', label: 'A disk plugged in here' },
];

interface Props {
  form: PlaceForm;
  /** What a folder on this computer has to be. */
  folderHint: string;
  hasSecret?: boolean;
  onChange: (form: PlaceForm) => void;
}

/** The boxes for each kind of place. */
export function PlaceFields({ form, folderHint, hasSecret, onChange }: Props) {
  const box = (name: Exclude<keyof PlaceForm, 'kind'>) => ({
    inputMode: name === 'secret' ? undefined : ('url' as const),
    required: name !== 'secret',
    value: form[name],
    onChange: (value: string) => onChange({ ...form, [name]: value }),
  });
  const secret = {
    ...box('secret'),
    place: 'secret',
    type: 'password' as const,
    placeholder: hasSecret ? 'Unchanged' : undefined,
  };
  return (
    <>
      <SelectField
        label="Kind of place"
        options={KINDS}
        value={form.kind}
        onChange={(kind) => onChange(blankForm(kind))}
      />
      {form.kind === 'sftp' && (
        <>
          <TextField label="Server" hint="Such as nas.example.org:22" {...box('server')} />
          <TextField label="Account" place="user" {...box('user')} />
          <TextField
            label="Folder"
            hint="In the account's own folder, unless it starts with a slash."
            {...box('folder')}
          />
          <TextField label="Password" hint="Or leave it empty, and use Kept's key." {...secret} />
          <PublicKey />
        </>
      )}
      {form.kind === 's3' && (
        <>
          <TextField
            label="Server"
            hint="Your provider calls it the endpoint."
            {...box('server')}
          />
          <TextField label="Bucket" {...box('folder')} />
          <TextField label="Key ID" place="user" {...box('user')} />
          <TextField label="Secret key" {...secret} />
        </>
      )}
      {form.kind === 'rclone' && (
        <>
          <TextField
            label="Remote"
            hint="Its name in rclone, on the computer that runs Kept."
            {...box('server')}
          />
          <TextField label="Folder" {...box('folder')} />
        </>
      )}
      {form.kind === 'folder' ? (
        <TextField label="Folder" place="address" hint={folderHint} {...box('folder')} />
      ) : (
        <RefusalAt place="address" />
      )}
    </>
  );
}

function PublicKey() {
  const [key, setKey] = useState<string>();
  const request = useRequest();
  const read = async () => setKey((await readPublicKey()).public_key);
  return key ? (
    <div class="stack-tight">
      <p class="small soft">
        Add this line to <code>.ssh/authorized_keys</code> in that account.
      </p>
      <Copyable what="Kept's key" text={key} />
    </div>
  ) : (
    <div class="stack-tight">
      <div>
        <Button small icon="key" busy={request.busy} onClick={() => request.send(read)}>
          Show Kept's key
        </Button>
      </div>
      <Failure text={request.failure} />
    </div>
  );
}
