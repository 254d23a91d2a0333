// Sends parcels in order, and holds them for as long as Kept can't be reached.
import { signal } from '@preact/signals';
import { Refused } from '../kept/failures';
import { type Contents, deliver, type Parcel } from './parcel';
import { forgetParcel, storedParcels, storeParcel } from './parcel-store';
import { readJam } from './routes';

const RETRY_MS = 1000;
const MOST_REFUSALS = 10;
/** Well inside the rate limit, however long the backlog. */
const CATCH_UP_PAUSE_MS = 50;

/** Whether playing is waiting here because Kept didn't answer. */
export const holding = signal(false);
/** The latest jam that Kept turned out to have closed, and why if it refused. */
export const closed = signal<{ jamId: string; refusal?: string } | undefined>(undefined);

let queue: Parcel[] = [];
let sending = false;
let refusals = 0;
let lastStamp = 0;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export function post(jamId: string, contents: Contents): void {
  lastStamp = Math.max(lastStamp + 1, Date.now());
  const parcel = { key: `${String(lastStamp)} ${jamId}`, jamId, contents };
  queue.push(parcel);
  if (holding.value) void storeParcel(parcel);
  void sendAll();
}

/** Takes up what an earlier page could not send. */
export async function resumeSending(): Promise<void> {
  const stored = await storedParcels();
  const queued = new Set(queue.map(({ key }) => key));
  queue = [...queue, ...stored.filter(({ key }) => !queued.has(key))];
  void sendAll();
}

export const hasUnsent = () => queue.length > 0;

async function sendAll(): Promise<void> {
  if (sending) return;
  sending = true;
  for (let parcel = queue[0]; parcel; parcel = queue[0]) {
    if (await settle(parcel)) {
      queue.shift();
      void forgetParcel(parcel);
      if (holding.value) await pause(CATCH_UP_PAUSE_MS);
    } else {
      if (!holding.value) queue.forEach((unsent) => void storeParcel(unsent));
      holding.value = true;
      await pause(RETRY_MS);
    }
  }
  holding.value = false;
  sending = false;
}

/** False when the parcel has to be sent again. */
async function settle(parcel: Parcel): Promise<boolean> {
  const { jamId } = parcel;
  try {
    if (!(await deliver(parcel))) closed.value = { jamId };
  } catch (failure) {
    if (!(failure instanceof Refused)) return false;
    // A busy Kept refuses too, so a jam that is still open gets the benefit of the doubt.
    if ((await mayBeOpen(jamId)) && ++refusals < MOST_REFUSALS) return false;
    closed.value = { jamId, refusal: failure.message };
  }
  refusals = 0;
  return true;
}

const mayBeOpen = (jamId: string) =>
  readJam(jamId).then(
    ({ state }) => state === 'recording',
    (failure: unknown) => !(failure instanceof Refused),
  );
