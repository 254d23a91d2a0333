// Sends picked files one at a time. It carries on while another page is shown.
import { signal } from '@preact/signals';
import { connectionState } from '../../kept/connection';
import { failureText, TooMany } from '../../kept/failures';
import { askIfThere, beginUpload, endUpload, sendFile } from '../../kept/uploads-api';

// A browser can only hash what it holds in memory whole.
const LARGEST_HASHED = 100_000_000;
const BREATHER_MS = 2000;

export interface Upload {
  folder: string;
  files: File[];
  /** How many have had their turn. */
  done: number;
  bytesDone: number;
  failed: { file: File; why: string }[];
  /** Once it has ended: those that failed, or that it was stopped before. */
  left?: File[];
  receiptId?: string;
  failure?: string;
}

export const upload = signal<Upload | undefined>(undefined);
let stopper = new AbortController();

export const stopUpload = () => stopper.abort();

connectionState.subscribe((state) => {
  if (state !== 'signed-out') return;
  stopUpload();
  upload.value = undefined;
});

addEventListener('beforeunload', (event) => {
  if (upload.value && !upload.value.left) event.preventDefault();
});

function report(news: Partial<Upload>): void {
  upload.value &&= { ...upload.value, ...news };
}

/** Hundreds of small files can outrun Kept's limit on requests, which is no fault of theirs. */
async function patiently<T>(ask: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (failure) {
      if (!(failure instanceof TooMany) || tries > 30) throw failure;
      await new Promise((resolve) => setTimeout(resolve, BREATHER_MS));
    }
  }
}

async function isThere(uploadId: string, file: File): Promise<boolean> {
  // A page served over plain HTTP on the home network can't hash.
  if (!isSecureContext || file.size > LARGEST_HASHED) return false;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
  const sha256 = [...digest].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return (await askIfThere(uploadId, file, sha256)).is_there;
}

/** Throws if it could not begin. What goes wrong later is in `upload`. */
export async function startUpload(folder: string, files: File[]): Promise<void> {
  const { upload_id, sizes_there } = await beginUpload(folder, files);
  stopper = new AbortController();
  upload.value = { folder, files, done: 0, bytesDone: 0, failed: [] };
  void sendAll(upload_id, files, new Set(sizes_there), stopper.signal);
}

async function sendAll(id: string, files: File[], sizesThere: Set<number>, stop: AbortSignal) {
  const failed: Upload['failed'] = [];
  let [done, bytesDone] = [0, 0];
  for (const file of files) {
    try {
      await patiently(async () => {
        stop.throwIfAborted();
        if (sizesThere.has(file.size) && (await isThere(id, file))) return;
        await sendFile(id, file, stop, (sent) => report({ bytesDone: bytesDone + sent }));
      });
    } catch (failure) {
      if (stop.aborted) break;
      failed.push({ file, why: failureText(failure) });
    }
    bytesDone += file.size;
    report({ done: ++done, bytesDone, failed });
  }
  const left = [...failed.map(({ file }) => file), ...files.slice(done)];
  try {
    report({ left, receiptId: (await patiently(() => endUpload(id))).receipt_id });
  } catch (failure) {
    report({ left, failure: failureText(failure) });
  }
}
