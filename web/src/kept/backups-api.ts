// The recovery phrase, off-site places and restoring a household, all of which carry secrets.
import { request, sendDelete } from './secrets-api';

// Kept opens the place before it answers, and for a restore it fetches the household too.
const REACHING_MS = 3 * 60_000;
const RESTORING_MS = 60 * 60_000;
// A disk that has spun down is slow to look through.
const SEARCHING_MS = 60_000;

export interface Whereabouts {
  address: string;
  user?: string;
  secret?: string;
}

export interface OffSitePlace {
  id: string;
  name: string;
  address: string;
  user: string;
  has_secret: boolean;
  dest_dir: string;
}

export interface FoundHousehold {
  path: string;
  saved_at: string;
  adults: string[];
  is_sealed: boolean;
}

export interface Restored {
  saved_at: string;
  to_enter_again: string[];
}

interface Places {
  places: OffSitePlace[];
}

export const readPhrase = () => request<{ confirmed: boolean; is_awaited: boolean }>('phrase');
export const proposePhrase = () => request<{ phrase: string }>('phrase', {});
export const confirmPhrase = (phrase: string) => request<unknown>('phrase/confirm', { phrase });

export const readPlaces = () => request<Places>('off-site');
export const savePlace = (place: Whereabouts & { id?: string; name: string }) =>
  request<Places>('off-site', place, REACHING_MS);
export const removePlace = (id: string) => sendDelete(`off-site/${encodeURIComponent(id)}`);
export const readPublicKey = () => request<{ public_key: string }>('off-site/key');

export const readRecovery = () =>
  request<{ possible: boolean; found: FoundHousehold[] }>('recover', undefined, SEARCHING_MS);
export const recover = (from: Whereabouts & { phrase?: string }) =>
  request<Restored & { sign_in: string }>('recover', from, RESTORING_MS);

export const thumbnailAddress = (backupId: number, sha256: string) =>
  `api/thumbnail?backup_id=${String(backupId)}&sha256=${sha256}`;
