import { signal } from '@preact/signals';
import { connect, connectionState, markSignedOut } from './connection';
import { Refused, TooMany } from './failures';
import { createLink, endSession, readSession, redeemLink, returnFromDemo } from './secrets-api';
import { recall, remember } from './storage';

const LINK_PREFIX = '#signin=';
const RETURN_WITHIN_MS = 60 * 60 * 1000;

type LinkProblem = { kind: 'refused' } | { kind: 'unreachable'; secret: string };
export const linkProblem = signal<LinkProblem | undefined>(undefined);

// Tabs share one cookie, so each must hear when another signs in or out.
const otherTabs = new BroadcastChannel('kept.session');

export function secretIn(link: string): string | undefined {
  const start = link.indexOf(LINK_PREFIX);
  return start < 0 ? undefined : link.slice(start + LINK_PREFIX.length).trim();
}

export async function signIn(secret: string): Promise<void> {
  try {
    await redeemLink(secret);
  } catch (failure) {
    const spent = failure instanceof Refused && !(failure instanceof TooMany);
    linkProblem.value = spent ? { kind: 'refused' } : { kind: 'unreachable', secret };
    if (connectionState.value !== 'connected') await resumeSession(markSignedOut);
    return;
  }
  linkProblem.value = undefined;
  const wanted = takeReturnAddress();
  if (wanted) location.replace(wanted);
  otherTabs.postMessage('changed');
  startAfresh();
}

export async function signOut(): Promise<void> {
  await endSession();
  location.replace('#/');
  markSignedOut();
  otherTabs.postMessage('changed');
}

export async function enterDemo(): Promise<void> {
  await redeemLink(secretIn((await createLink({ demo: true })).url) ?? '');
  changeHousehold();
}

export const leaveDemo = () => returnFromDemo().then(changeHousehold);

function changeHousehold(): void {
  location.replace('#/');
  otherTabs.postMessage('changed');
  startAfresh();
}

/** Drops whatever an earlier person left on the page. */
function startAfresh(): void {
  markSignedOut();
  connect();
}

async function resumeSession(ifUnreachable: () => void): Promise<void> {
  try {
    if ((await readSession()).signed_in) startAfresh();
    else markSignedOut();
  } catch {
    ifUnreachable();
  }
}

/** A sign-in link usually opens in a new tab, so the wanted page is kept for every tab to find. */
function keepReturnAddress(): void {
  if (connectionState.value === 'signed-out' && /^#\/./.test(location.hash)) {
    remember('return-to', `${String(Date.now())} ${location.hash}`);
  }
}

function takeReturnAddress(): string | undefined {
  const [keptAt, hash] = (recall('return-to') ?? '').split(' ');
  remember('return-to', undefined);
  return Date.now() - Number(keptAt) < RETURN_WITHIN_MS && hash?.startsWith('#/')
    ? hash
    : undefined;
}

/** Removes the secret from the address bar and the history before using it. */
function redeemAddress(): boolean {
  const secret = secretIn(location.hash);
  if (secret === undefined) return false;
  history.replaceState(null, '', '#/');
  void signIn(secret);
  return true;
}

export function startSession(): void {
  addEventListener('hashchange', () => {
    if (!redeemAddress()) keepReturnAddress();
  });
  connectionState.subscribe(keepReturnAddress);
  otherTabs.onmessage = () => void resumeSession(connect);
  if (!redeemAddress()) void resumeSession(connect);
}
