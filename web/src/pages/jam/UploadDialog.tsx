import { Bar } from '../../components/Bar';
import { Dialog, DoneButton, FormDialog } from '../../components/Dialog';
import { Name } from '../../components/Name';
import { Failure, Tag } from '../../components/Notice';
import { jamAddress } from '../../jam/library';
import { dayPlayed } from '../../jam/routes';
import { useRequest } from '../../kept/use-request';
import { count, size } from '../../text/quantities';
import { dayOn } from '../../text/times';
import { joined } from '../../text/words';
import { Consent } from './Consent';
import { type Upload, useUploads } from './use-uploads';

export function UploadDialog({ files, onClose }: { files: File[]; onClose: () => void }) {
  const request = useRequest();
  const { uploads, sendRest } = useUploads(files);
  const isSingle = files.length === 1;
  const left = uploads.filter(({ jam }) => !jam);
  const list = (
    <ul class="uploads stack-tight" aria-label="Files">
      {uploads.map((upload, index) => (
        <UploadRow key={index} {...upload} />
      ))}
    </ul>
  );
  if (left.length === 0) {
    return (
      <Dialog title={`Added ${count(files.length, 'recording')}`} onClose={onClose}>
        {list}
        <DoneButton onClick={onClose} />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={`May Kept store ${isSingle ? 'this recording' : `these ${count(files.length, 'recording')}`}?`}
      request={request}
      submitLabel={left.every(({ failure }) => failure) ? 'Try again' : 'Agree and add'}
      closeLabel={left.length < files.length && !request.busy ? 'Done' : undefined}
      onSubmit={sendRest}
      onClose={onClose}
    >
      <Consent of="either" />
      {list}
    </FormDialog>
  );
}

function UploadRow({ file, sent, jam, failure }: Upload) {
  const played = dayPlayed(file);
  const name = (
    <strong>
      <Name text={file.name} />
    </strong>
  );
  return (
    <li class="stack-tight">
      <p class="row-title">
        {jam ? <a href={jamAddress(jam.jam_id)}>{name}</a> : name}
        <span class="small soft">
          {joined(size(file.size), played && `dated ${dayOn(played)}`)}
        </span>
        {jam && <Tag tone="good">Added</Tag>}
      </p>
      {sent !== undefined && (
        <>
          <Bar label="Upload" fraction={sent < 1 ? sent : undefined} />
          <p class="small soft" role="status">
            {sent < 1 ? 'Sending…' : 'Listening through it…'}
          </p>
        </>
      )}
      {jam?.warning && <p class="small soft">{jam.warning}</p>}
      <Failure text={failure} />
    </li>
  );
}
