import './FolderPicker.css';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Icon, type IconName } from '../../components/Icon';
import { Name } from '../../components/Name';
import { Failure } from '../../components/Notice';
import { household } from '../../kept/household';
import { call } from '../../kept/tools';
import type { Folder, FolderListing, FolderRole } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { lastName, visible } from '../../text/words';

// Where Linux desktops mount a disk that has just been plugged in.
const DISK_PLACES = ['/media', '/run/media', '/mnt'];

const browse = (path?: string) => call('browse_folders', { path });

async function findDisks(): Promise<FolderListing> {
  for (const place of DISK_PLACES) {
    const listing = await browse(place).catch(() => undefined);
    if (listing?.folders.length) return listing;
  }
  throw new Error('No plugged-in disk was found. Plug one in and try again, or type where it is.');
}

interface Props {
  role: FolderRole;
  /** One to give up, once another has been granted. */
  replaces?: Folder;
  onClose: () => void;
}

/** Grants a folder of the computer that runs Kept, which may not be the one showing this page. */
export function FolderPicker({ role, replaces, onClose }: Props) {
  const [listing, setListing] = useState<FolderListing>();
  const [typed, setTyped] = useState('');
  const request = useRequest();
  const list = useRef<HTMLUListElement>(null);

  const open = (find: () => Promise<FolderListing>) =>
    request.send(async () => {
      const found = await find();
      // The button that was pressed is about to go.
      if (list.current?.contains(document.activeElement)) list.current.focus();
      list.current?.scrollTo(0, 0);
      setListing(found);
      setTyped(found.path);
    });
  useEffect(() => open(browse), []);

  async function grant() {
    await call('grant_folder', { path: typed, role });
    if (replaces && replaces.path !== (await browse(typed)).path)
      await call('revoke_folder', { folder_id: replaces.folder_id });
    household.reload();
    onClose();
  }

  const row = (icon: IconName, name: string, path: string) => (
    <li key={path}>
      <button type="button" onClick={() => open(() => browse(path))}>
        <Icon name={icon} />
        <Name text={name} />
      </button>
    </li>
  );
  return (
    <Dialog
      title={role === 'backup' ? 'Choose a backup disk' : 'Choose a folder'}
      onClose={onClose}
    >
      {replaces && (
        <p class="small soft">
          Kept then stops using <Name text={replaces.name} />. Its files stay where they are.
        </p>
      )}
      <div class="cluster">
        <Button small icon="person" onClick={() => open(browse)}>
          Home folder
        </Button>
        <Button small icon="disk" onClick={() => open(findDisks)}>
          Plugged-in disks
        </Button>
      </div>
      <Form request={request} class="field-with-button" onSubmit={() => open(() => browse(typed))}>
        <TextField
          label="Folder on Kept's computer"
          place="path"
          required
          value={typed}
          onChange={setTyped}
        />
        <Button>Open</Button>
      </Form>
      <ul class="folder-list" ref={list} tabIndex={-1} aria-label="Folders inside">
        {listing?.parent && row('up', 'Up one level', listing.parent)}
        {listing?.folders.map(({ name, path }) => row('folder', name, path))}
        {listing?.folders.length === 0 && (
          <li class="folder-list-empty small soft">No folders inside this one.</li>
        )}
      </ul>
      <Failure text={request.failure} />
      <div class="dialog-buttons">
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          unavailable={!typed || request.busy}
          onClick={() => request.send(grant)}
        >
          Use {typed ? `“${visible(lastName(typed))}”` : 'this folder'}
        </Button>
      </div>
    </Dialog>
  );
}
