import { useState } from 'preact/hooks';
import { FormDialog } from '../../../components/Dialog';
import { TextField } from '../../../components/Fields';
import { type OffSitePlace, savePlace } from '../../../kept/backups-api';
import { useRequest } from '../../../kept/use-request';
import { visible } from '../../../text/words';
import { foldersFor } from '../choices';
import { blankForm, formOf, whereaboutsOf } from './place-form';
import { PlaceFields } from './PlaceFields';

interface Props {
  /** The one to change. */
  place?: OffSitePlace;
  onSaved: (places: OffSitePlace[]) => void;
  onClose: () => void;
}

export function PlaceDialog({ place, onSaved, onClose }: Props) {
  const [name, setName] = useState(place?.name ?? '');
  const [form, setForm] = useState(() => (place ? formOf(place) : blankForm('sftp')));
  const request = useRequest();
  const disk = foldersFor('backup')[0]?.path;

  async function save() {
    onSaved((await savePlace({ id: place?.id, name: name.trim(), ...whereaboutsOf(form) })).places);
  }
  return (
    <FormDialog
      title={place ? `Change ${visible(place.name)}` : 'Add an off-site place'}
      request={request}
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label="Name"
        place="name"
        hint="What you call it, such as Gran's house."
        required
        value={name}
        onChange={setName}
      />
      <PlaceFields
        form={form}
        folderHint={`Its full path, inside one of Kept's folders${disk ? `: ${disk}/Locked` : '.'}`}
        hasSecret={place?.has_secret && whereaboutsOf(form).address === place.address}
        onChange={setForm}
      />
      <p class="small soft" role="status">
        {request.busy ? 'Trying it. This takes a few seconds…' : 'Kept tries it before saving.'}
      </p>
    </FormDialog>
  );
}
