import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { Empty, Page, Section } from '../../components/Page';
import { Rows } from '../../components/Rows';
import { can, folders, household, isDemo } from '../../kept/household';
import type { FolderRole } from '../../kept/types';
import { usePolling } from '../../kept/use-polling';
import { toSettings } from '../../shell/router';
import { FolderPicker } from './FolderPicker';
import { FolderRow } from './FolderRow';
import { WebHosts } from './WebHosts';

export function FoldersPage() {
  usePolling(household.reload);
  return (
    <Page
      title="Folders"
      back={toSettings}
      lead="Kept, and every assistant that uses it, can reach only what is listed here."
    >
      {isDemo.value ? (
        <Empty icon="folder" title="The demo has no folders">
          <p>The simulated household can't reach real files. Sign in to your own to add some.</p>
        </Empty>
      ) : (
        <div class="stack-loose">
          <FolderGroup
            role="files"
            title="Looked after"
            add="Add a folder"
            empty="No folders yet. Photos is a good one to start with."
          />
          <FolderGroup
            role="backup"
            title="Backup disks"
            add="Add a disk"
            empty="No backup disk yet, so there is nowhere to keep copies."
          />
          {can('admin') && <WebHosts />}
        </div>
      )}
    </Page>
  );
}

function FolderGroup({
  role,
  title,
  add,
  empty,
}: {
  role: FolderRole;
  title: string;
  add: string;
  empty: string;
}) {
  const [picking, setPicking] = useState(false);
  return (
    <Section
      title={title}
      action={
        can('admin') && (
          <Button small icon="plus" onClick={() => setPicking(true)}>
            {add}
          </Button>
        )
      }
    >
      <Rows empty={empty}>
        {folders.value
          .filter((folder) => folder.role === role)
          .map((folder) => (
            <FolderRow key={folder.folder_id} folder={folder} />
          ))}
      </Rows>
      {picking && <FolderPicker role={role} onClose={() => setPicking(false)} />}
    </Section>
  );
}
