// Unsent playing outlasts a closed tab. Where a browser blocks storage, it lasts as the page does.
import type { Parcel } from './parcel';

const STORE = 'parcels';

let database: Promise<IDBDatabase> | undefined;

const outcome = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error(request.error?.message));
  });

async function inStore<T>(work: (store: IDBObjectStore) => IDBRequest<T>) {
  try {
    database ??= open();
    return await outcome(work((await database).transaction(STORE, 'readwrite').objectStore(STORE)));
  } catch {
    return undefined;
  }
}

function open(): Promise<IDBDatabase> {
  const request = indexedDB.open('kept.jam');
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: 'key' });
  return outcome(request);
}

export const storeParcel = (parcel: Parcel) => inStore((store) => store.put(parcel));
export const forgetParcel = ({ key }: Parcel) => inStore((store) => store.delete(key));
export const storedParcels = async () =>
  ((await inStore((store) => store.getAll())) ?? []) as Parcel[];
