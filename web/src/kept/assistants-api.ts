// Linking assistants, and the optional model. Both hold secrets, so they are routes, not tools.
import type { Trial } from './connections-api';
import { request } from './secrets-api';
import type { Scope } from './types';

const MODEL_TIMEOUT_MS = 60_000;

export interface LinkRequest {
  client_name: string;
  redirect_host: string;
  registered_by_owner: boolean;
  scopes: Scope[];
  demo: boolean;
}

export interface Consent {
  id: string;
  allow: boolean;
  scopes: Scope[];
  cost_cap_cents?: number;
  pin?: string;
}

export interface Link {
  credential_id: string;
  member: string;
  scopes: Scope[];
  cost_cap_cents?: number;
  has_pin: boolean;
  created_at: string;
  /** It was linked in the demo, and reaches only that. */
  demo?: boolean;
}

export interface Client {
  client_id: string;
  name: string;
  redirect_uris: string[];
  registered_by_owner: boolean;
  created_at: string;
  links: Link[];
}

export interface Clients {
  mcp_url: string;
  public: boolean;
  challenge_header: boolean;
  clients: Client[];
}

export interface ClientSecret {
  client_id: string;
  client_secret: string;
}

/** A key that is left out stays as it is. */
export interface ModelSettings {
  enabled: boolean;
  provider: 'openai' | 'bedrock';
  url: string;
  model: string;
  daily_cap: number;
  key?: string;
}

export interface Model extends Omit<ModelSettings, 'key'> {
  has_key: boolean;
  used_today: number;
}

export const readLinkRequest = (id: string) =>
  request<LinkRequest>(`oauth/request?${new URLSearchParams({ id }).toString()}`);
export const decideLink = (consent: Consent) =>
  request<{ redirect: string }>('oauth/decide', consent);

export const readClients = () => request<Clients>('oauth/clients');
export const addClient = (name: string, redirect_uris: string[]) =>
  request<ClientSecret>('oauth/clients', { name, redirect_uris });
export const removeClient = (client_id: string) =>
  request<unknown>('oauth/clients/remove', { client_id });
export const setChallengeHeader = (challenge_header: boolean) =>
  request<unknown>('oauth/settings', { challenge_header });

export const readModel = () => request<Model>('model');
export const saveModel = (settings: ModelSettings) => request<Model>('model', settings);
export const testModel = (settings: ModelSettings) =>
  request<Trial>('model/test', settings, MODEL_TIMEOUT_MS);
