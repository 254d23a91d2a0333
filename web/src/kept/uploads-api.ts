// Files from this device, which are too big to pass through a tool.
import { Unanswered } from './failures';
import { failureOf, request } from './secrets-api';

// Kept reads through the folder, or a file of the same size, before it answers.
const READING_MS = 5 * 60_000;

export const MOST_FILES = 10_000;

function pathFor(uploadId: string, verb: string, { name, size, lastModified }: File): string {
  const about = `name=${encodeURIComponent(name)}&bytes=${String(size)}`;
  return `uploads/${uploadId}/${verb}?${about}&modified=${String(lastModified)}`;
}

export const beginUpload = (folder: string, files: File[]) =>
  request<{ upload_id: string; sizes_there: number[] }>(
    'uploads',
    { folder, sizes: files.map(({ size }) => size) },
    READING_MS,
  );

export const askIfThere = (uploadId: string, file: File, sha256: string) =>
  request<{ is_there: boolean }>(pathFor(uploadId, 'known', file), { sha256 }, READING_MS);

export const endUpload = (uploadId: string) =>
  request<{ receipt_id: string }>(`uploads/${uploadId}/end`, {}, READING_MS);

/** Not by fetch, which can't say how much of a long film has left. */
export function sendFile(
  uploadId: string,
  file: File,
  stop: AbortSignal,
  onSent: (bytes: number) => void,
): Promise<void> {
  const path = pathFor(uploadId, 'file', file);
  return new Promise((resolve, reject) => {
    stop.throwIfAborted();
    const sending = new XMLHttpRequest();
    const abort = () => sending.abort();
    stop.addEventListener('abort', abort);
    sending.open('POST', `api/${path}`);
    sending.setRequestHeader('Content-Type', 'application/octet-stream');
    sending.responseType = 'json';
    sending.upload.onprogress = ({ loaded }) => onSent(loaded);
    sending.onloadend = () => {
      stop.removeEventListener('abort', abort);
      if (sending.status === 200) resolve();
      else if (sending.status === 0) reject(new Unanswered());
      else reject(failureOf(path, sending.status, sending.response));
    };
    sending.send(file);
  });
}
