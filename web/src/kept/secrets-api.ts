// The only requests that bypass MCP: they carry secrets, which must never appear in a tool result.
import { Refused, Unanswered } from './failures';
import type { Scope } from './types';

const TIMEOUT_MS = 10_000;

export interface TokenRequest {
  name: string;
  scopes: Scope[];
  member: string;
  pin?: string;
}

async function request<Reply>(path: string, body?: object): Promise<Reply> {
  const response = await fetch(`api/${path}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    cache: 'no-store',
    ...(body && {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    }),
  }).catch(() => {
    throw new Unanswered();
  });
  const reply = (await response.json().catch(() => ({}))) as Reply & { message?: string };
  if (response.status >= 500) throw new Unanswered();
  if (!response.ok) throw new Refused(reply.message ?? 'Kept refused that.');
  return reply;
}

export const readSession = () => request<{ signed_in: boolean }>('session');
export const redeemLink = (secret: string) => request<unknown>('sign-in', { secret });
export const endSession = () => request<unknown>('sign-out', {});
export const createToken = (token: TokenRequest) => request<{ token: string }>('tokens', token);
export const createLink = (member: string) => request<{ url: string }>('links', { member });
