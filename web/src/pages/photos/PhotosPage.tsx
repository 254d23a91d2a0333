import { useRef, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { SelectField } from '../../components/Fields';
import { Failure } from '../../components/Notice';
import { Empty, Page } from '../../components/Page';
import { Refused } from '../../kept/failures';
import { isDemo } from '../../kept/household';
import { recall, remember } from '../../kept/storage';
import { MOST_FILES } from '../../kept/uploads-api';
import { useRequest } from '../../kept/use-request';
import { count, size } from '../../text/quantities';
import { visible } from '../../text/words';
import { foldersFor } from '../backups/choices';
import type { Source } from '../backups/tasks';
import { startUpload, upload } from './upload';
import { bytesOf, Sending, Sent } from './UploadViews';

export function PhotosPage() {
  const folders = foldersFor('files');
  const current = upload.value;
  return (
    <Page
      title="Add photos"
      lead="Send photos and films from this device to a folder at home. Any that are there already are skipped."
    >
      {current && !current.left ? (
        <Sending upload={current} />
      ) : current ? (
        <Sent upload={current} onDone={() => (upload.value = undefined)} />
      ) : folders.length > 0 ? (
        <Picker folders={folders} />
      ) : (
        <Empty icon="photo" title="There is no folder to put them in">
          {isDemo.value ? (
            <p>The simulated household can't reach real files.</p>
          ) : (
            <a class="button button-primary" href="#/folders">
              Add a folder
            </a>
          )}
        </Empty>
      )}
    </Page>
  );
}

function likeliest(folders: Source[]): string {
  const usual = folders.find(({ path }) => path === recall('photo-folder'));
  return (
    (usual ?? folders.find(({ name }) => /photo|picture/i.test(name)) ?? folders[0])?.path ?? ''
  );
}

function Picker({ folders }: { folders: Source[] }) {
  const [folder, setFolder] = useState(() => likeliest(folders));
  const [files, setFiles] = useState<File[]>([]);
  const chooser = useRef<HTMLInputElement>(null);
  const request = useRequest();
  const hasFiles = files.length > 0;

  async function send() {
    if (files.length > MOST_FILES)
      throw new Refused(`Kept takes ${count(MOST_FILES, 'file')} at a time. Choose fewer.`);
    remember('photo-folder', folder);
    await startUpload(folder, files);
  }

  return (
    <div class="card padded stack">
      <SelectField
        label="Into"
        options={folders.map(({ name, path }) => ({ value: path, label: visible(name) }))}
        value={folder}
        onChange={setFolder}
      />
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={(event) => setFiles([...(event.currentTarget.files ?? [])])}
      />
      <p class="small soft" role="status">
        {hasFiles
          ? `${count(files.length, 'file')} chosen, ${size(bytesOf(files))} in all.`
          : 'Nothing is removed from this device.'}
      </p>
      <Failure text={request.failure} />
      <div class="cluster">
        {hasFiles && (
          <Button look="primary" icon="up" busy={request.busy} onClick={() => request.send(send)}>
            Send {count(files.length, 'file')}
          </Button>
        )}
        <Button
          look={hasFiles ? 'plain' : 'primary'}
          icon="photo"
          onClick={() => chooser.current?.click()}
        >
          {hasFiles ? 'Choose others' : 'Choose photos'}
        </Button>
      </div>
    </div>
  );
}
