import { useEffect, useMemo, useState } from 'preact/hooks';
import { Bar } from '../../components/Bar';
import { FormDialog } from '../../components/Dialog';
import { Name } from '../../components/Name';
import { jamAddress } from '../../jam/library';
import { uploadJam } from '../../jam/routes';
import { useRequest } from '../../kept/use-request';
import { size } from '../../text/quantities';
import { Consent } from './Consent';

export function UploadDialog({ file, onClose }: { file: File; onClose: () => void }) {
  const request = useRequest();
  const [sent, setSent] = useState(0);
  const cancel = useMemo(() => new AbortController(), []);
  useEffect(() => () => cancel.abort(), []);
  return (
    <FormDialog
      title="May Kept store this recording?"
      request={request}
      submitLabel="Agree and add"
      onSubmit={async () => {
        setSent(0);
        location.hash = jamAddress((await uploadJam(file, setSent, cancel.signal)).jam_id);
      }}
      onClose={onClose}
    >
      <p>
        <strong>
          <Name text={file.name} />
        </strong>{' '}
        <span class="soft">{size(file.size)}</span>
      </p>
      <Consent />
      {request.busy && (
        <div class="stack-tight">
          <Bar label="Upload" fraction={sent < 1 ? sent : undefined} />
          <p class="small soft" role="status">
            {sent < 1 ? 'Sending…' : 'Listening through it…'}
          </p>
        </div>
      )}
    </FormDialog>
  );
}
