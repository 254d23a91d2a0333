// Sound and curves travel outside MCP, as they are far larger than a tool call may be.
import { refusalIn, Unanswered } from '../kept/failures';
import { wallTime } from '../text/times';
import type { Jam, JamView, Span } from './types';

const TIMEOUT_MS = 30_000;
/** These say nothing about the request itself, which may well succeed later. */
const PASSING_STATUSES = [401, 408, 429];

export interface Held {
  samples: number;
  state: Jam['state'];
}

function failureOf(status: number, body: unknown): Error {
  if (status >= 500 || PASSING_STATUSES.includes(status)) return new Unanswered();
  return refusalIn(body);
}

async function send(jamId: string, path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/jams/${encodeURIComponent(jamId)}${path}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    cache: 'no-store',
    ...init,
  }).catch(() => {
    throw new Unanswered();
  });
  if (!response.ok) throw failureOf(response.status, await response.json().catch(() => null));
  return response;
}

export async function readJam(jamId: string): Promise<JamView> {
  return (await send(jamId, '')).json() as Promise<JamView>;
}

export async function readSound(jamId: string, { from, to }: Span): Promise<ArrayBuffer> {
  return (await send(jamId, `/audio?from=${from.toFixed(3)}&to=${to.toFixed(3)}`)).arrayBuffer();
}

export async function appendSound(jamId: string, rate: number, offset: number, body: Blob) {
  const response = await send(jamId, `/audio?offset=${String(offset)}&rate=${String(rate)}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/octet-stream' },
    body,
  });
  return response.json() as Promise<Held>;
}

/** The day that a file was last written, if that was before today. A lost date reads as 1970. */
export function dayPlayed({ lastModified }: File): string | undefined {
  const dayOf = (ms: number) => wallTime(new Date(ms)).slice(0, 10);
  const day = dayOf(lastModified);
  return day > '1981' && day < dayOf(Date.now()) ? day : undefined;
}

/** By XMLHttpRequest, as fetch reports no progress while it sends. */
export function uploadJam(file: File, onProgress: (fraction: number) => void, signal: AbortSignal) {
  return new Promise<Jam>((resolve, reject) => {
    const upload = new XMLHttpRequest();
    const played = dayPlayed(file);
    const query = `name=${encodeURIComponent(file.name)}&consent=yes`;
    upload.open('POST', `api/jams?${query}${played ? `&played=${played}` : ''}`);
    upload.setRequestHeader('Content-Type', 'application/octet-stream');
    upload.responseType = 'json';
    upload.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    upload.onerror = upload.onabort = () => reject(new Unanswered());
    upload.onload = () => {
      if (upload.status < 300) resolve(upload.response as Jam);
      else reject(failureOf(upload.status, upload.response));
    };
    signal.addEventListener('abort', () => upload.abort());
    upload.send(file);
  });
}
