import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { type Option, RadioField, TextField } from '../../components/Fields';
import { Name } from '../../components/Name';
import { Tag } from '../../components/Notice';
import { RemoveButton } from '../../components/RemoveButton';
import { Row } from '../../components/Rows';
import { can, household } from '../../kept/household';
import { call } from '../../kept/tools';
import type { Folder, FolderRole } from '../../kept/types';
import { useRequest } from '../../kept/use-request';
import { ReplaceDisk } from './ReplaceDisk';

const roles: Option<FolderRole>[] = [
  {
    value: 'files',
    label: 'Files to look after',
    hint: 'Kept can back it up, and tidy it when someone approves.',
  },
  {
    value: 'backup',
    label: 'A backup disk',
    hint: 'Copies of the other folders go here, as ordinary files.',
  },
];

export function FolderRow({ folder }: { folder: Folder }) {
  const [editing, setEditing] = useState(false);
  const isDisk = folder.role === 'backup';
  const revoke = () =>
    call('revoke_folder', { folder_id: folder.folder_id }).then(household.reload);
  return (
    <Row
      icon={isDisk ? 'disk' : 'folder'}
      title={folder.name}
      tags={
        !folder.available && (
          <Tag tone="caution">{isDisk ? 'Not plugged in' : "Can't be found"}</Tag>
        )
      }
      detail={folder.path && <Name text={folder.path} />}
    >
      {can('admin') && (
        <>
          <Button
            small
            look="quiet"
            label={`Change ${folder.name}`}
            onClick={() => setEditing(true)}
          >
            Change
          </Button>
          {isDisk && <ReplaceDisk disk={folder} />}
          <RemoveButton verb="Remove" subject={folder.name} remove={revoke}>
            Kept will no longer be able to reach it. The folder, its files and its backups stay
            exactly where they are.
          </RemoveButton>
          {editing && <ChangeFolder folder={folder} onClose={() => setEditing(false)} />}
        </>
      )}
    </Row>
  );
}

function ChangeFolder({ folder, onClose }: { folder: Folder; onClose: () => void }) {
  const [name, setName] = useState(folder.name);
  const [role, setRole] = useState(folder.role);
  const request = useRequest();
  async function save() {
    await call('grant_folder', { path: folder.path ?? folder.name, name: name.trim(), role });
    household.reload();
    onClose();
  }
  return (
    <FormDialog
      title={`Change ${folder.name}`}
      request={request}
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label="Name"
        place="name"
        hint="What you call it when you ask. The folder itself is not renamed."
        required
        value={name}
        onChange={setName}
      />
      <RadioField
        label="What it's for"
        place="role"
        options={roles}
        value={role}
        onChange={setRole}
      />
    </FormDialog>
  );
}
