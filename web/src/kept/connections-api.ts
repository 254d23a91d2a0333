// Outside services and contacts. They hold secrets, so they are routes rather than tools.
import type { Channel } from './recovery-types';
import { request } from './secrets-api';

// These wait for another server, which Kept gives time to answer.
const OUTSIDE_TIMEOUT_MS = 90_000;

export type ConnectionKind =
  | 'caldav'
  | 'ics_feed'
  | 'ics_file'
  | 'smtp'
  | 'imap'
  | 'ntfy'
  | 'home_assistant'
  | 'tomtom'
  | 'aeroapi'
  | '17track'
  | 'simulated';

/** On an edit, a secret or a feed's address that is left out stays as it is. */
export interface Account {
  id?: string;
  kind: ConnectionKind;
  name: string;
  url?: string;
  user?: string;
  secret?: string;
  from?: string;
  calendar?: string;
  people?: string[];
}

export interface Connection extends Omit<Account, 'secret'> {
  id: string;
  has_secret: boolean;
  as_of?: string;
  problem?: string;
}

export interface Contact {
  name: string;
  via: Channel;
  address: string;
  backup?: boolean;
  minutes_away?: number;
  cost?: number;
  everyone?: boolean;
}

export interface Connections {
  connections: Connection[];
  contacts: Contact[];
  public_url: boolean;
  simulated: boolean;
}

export interface Trial {
  ok: boolean;
  message: string;
  calendars?: { url: string; name: string; writable: boolean }[];
  link?: string;
}

const post = <Reply>(path: string, body: object) => request<Reply>(path, body, OUTSIDE_TIMEOUT_MS);

export const readConnections = () => request<Connections>('connections');
export const saveConnection = (account: Account) => post<Connections>('connections', account);
export const testConnection = (account: Account) => post<Trial>('connections/test', account);
export const removeConnection = (id: string) => post<Connections>('connections/remove', { id });
export const syncCalendars = () => post<Connections>('connections/sync', {});
export const saveContacts = (contacts: Contact[]) => post<Connections>('contacts', { contacts });
export const testContact = (name: string) => post<Trial>('contacts/test', { name });

/** Throws the trial's message, and saves nothing, when the account does not work. */
export async function saveIfWorking(account: Account): Promise<Connections> {
  const trial = await testConnection(account);
  if (!trial.ok) throw new Error(trial.message);
  return saveConnection(account);
}
