// The only requests that bypass MCP: they carry secrets, which must never appear in a tool result.
import { markSignedOut } from './connection';
import { refusalIn, Refused, TooMany, Unanswered } from './failures';
import type { Scope } from './types';

const TIMEOUT_MS = 10_000;

interface TokenRequest {
  name: string;
  scopes: Scope[];
  member: string;
  pin?: string;
  cost_cap_cents?: number;
}

export interface SignInLink {
  url: string;
  /** The same link for another device, if one can reach Kept. */
  lan_url?: string;
}

export async function request<Reply>(
  path: string,
  body?: object,
  timeoutMs = TIMEOUT_MS,
): Promise<Reply> {
  const response = await fetch(`api/${path}`, {
    signal: AbortSignal.timeout(timeoutMs),
    cache: 'no-store',
    ...(body && {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    }),
  }).catch(() => {
    throw new Unanswered();
  });
  const reply = (await response.json().catch(() => ({}))) as Reply;
  // A sign-in's own 401 is about its link, not about this browser.
  if (response.status === 401 && path !== 'sign-in') markSignedOut();
  if (response.status >= 500) throw new Unanswered();
  if (!response.ok) throw refusalIn(reply, response.status === 429 ? TooMany : Refused);
  return reply;
}

export const readSession = () =>
  request<{ signed_in: boolean; can_leave_demo?: boolean }>('session');
export const redeemLink = (secret: string, replacing?: true) =>
  request<unknown>('sign-in', { secret, switch: replacing });
export const endSession = () => request<unknown>('sign-out', {});
export const createToken = (token: TokenRequest) => request<{ token: string }>('tokens', token);
export const createLink = (whose: { member: string } | { demo: true }) =>
  request<SignInLink>('links', whose);
export const returnFromDemo = () => request<unknown>('leave-demo', {});
