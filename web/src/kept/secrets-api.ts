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

/** A GET, or a POST of `body`: a Blob as it is, and anything else as JSON. */
export async function send(path: string, body?: object, timeoutMs = TIMEOUT_MS): Promise<Response> {
  const isBytes = body instanceof Blob;
  const response = await fetch(`api/${path}`, {
    signal: AbortSignal.timeout(timeoutMs),
    cache: 'no-store',
    ...(body && {
      method: 'POST',
      headers: { 'Content-Type': isBytes ? body.type : 'application/json' },
      body: isBytes ? body : JSON.stringify(body),
    }),
  }).catch(() => {
    throw new Unanswered();
  });
  if (response.ok) return response;
  // A sign-in's own 401 is about its link, not about this browser.
  if (response.status === 401 && path !== 'sign-in') markSignedOut();
  const error: unknown = await response.json().catch(() => ({}));
  const refusal = refusalIn(error, response.status === 429 ? TooMany : Refused);
  // When a voice server fails, Kept itself has answered, and says why.
  const isAnswer = response.status < 500 || refusal.grounds.code === 'voice_server';
  throw isAnswer ? refusal : new Unanswered();
}

export async function request<Reply>(path: string, body?: object, timeoutMs?: number) {
  const response = await send(path, body, timeoutMs);
  return (await response.json().catch(() => ({}))) as Reply;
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
