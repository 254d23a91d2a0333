import { Bar } from '../../components/Bar';
import { Button } from '../../components/Button';
import { Name } from '../../components/Name';
import { Failure, Notice } from '../../components/Notice';
import { useWakeLock } from '../../components/use-wake-lock';
import { useRequest } from '../../kept/use-request';
import { Facts } from '../../kinds/facts';
import { Problems } from '../../ledger/Problems';
import { ReceiptSlip } from '../../ledger/ReceiptSlip';
import { size } from '../../text/quantities';
import { startUpload, stopUpload, type Upload } from './upload';

export const bytesOf = (files: File[]) => files.reduce((sum, file) => sum + file.size, 0);

export function Sending({ upload }: { upload: Upload }) {
  useWakeLock();
  const { files, done, bytesDone } = upload;
  const total = bytesOf(files);
  return (
    <div class="card padded stack">
      {/* Stop is well away from where Send was, which a double tap would hit. */}
      <div class="section-heading">
        <h2>
          Sending {Math.min(done + 1, files.length).toLocaleString()} of{' '}
          {files.length.toLocaleString()}
        </h2>
        <Button small icon="stop" onClick={stopUpload}>
          Stop
        </Button>
      </div>
      <Bar label="Progress" fraction={total > 0 ? bytesDone / total : undefined} />
      <p class="small soft">
        {size(bytesDone)} of {size(total)} · <Name text={files[done]?.name ?? 'Finishing'} />
      </p>
      <p class="small soft">Leave Kept open, with the screen on.</p>
      <Failed failed={upload.failed} />
    </div>
  );
}

export function Sent({ upload, onDone }: { upload: Upload; onDone: () => void }) {
  const request = useRequest();
  const { folder, left = [], receiptId } = upload;
  return (
    <>
      <Failed failed={upload.failed} />
      <Failure text={request.failure ?? upload.failure} />
      <div class="cluster">
        {left.length > 0 && (
          <Button
            look="primary"
            icon="up"
            busy={request.busy}
            onClick={() => request.send(() => startUpload(folder, left))}
          >
            Send the rest
          </Button>
        )}
        <Button icon="photo" onClick={onDone}>
          Add more
        </Button>
      </div>
      {receiptId && <ReceiptSlip key={receiptId} id={receiptId} />}
    </>
  );
}

function Failed({ failed }: Pick<Upload, 'failed'>) {
  if (failed.length === 0) return null;
  return (
    <Notice tone="bad" role="alert">
      <Problems
        named={failed.map(({ file, why }) => new Facts({ path: file.name, reason: why }))}
      />
    </Notice>
  );
}
