import { signal } from '@preact/signals';
import { connect, connectionState, markSignedOut } from './connection';
import { type Grounds, groundsOf, Refused, TooMany } from './failures';
import { createLink, endSession, readSession, redeemLink, returnFromDemo } from './secrets-api';
import { recall, remember } from './storage';

const LINK_PREFIX = '#signin=';
/** The addresses that Kept sends to people. Any other was left by whoever was here before. */
const SENT_ADDRESS = /^#\/(review|link)\/./;
const RETURN_WITHIN_MS = 60 * 60 * 1000;

type LinkProblem = { kind: 'refused' } | { kind: 'unreachable'; secret: string };
export const linkProblem = signal<LinkProblem | undefined>(undefined);

/** A link that would put another person in the place of the one who is signed in. */
export const otherPersonsLink = signal<(Grounds & { secret: string }) | undefined>(undefined);

// Tabs share one cookie, so each must hear when another signs in or out.
const otherTabs = new BroadcastChannel('kept.session');

export function secretIn(link: string): string | undefined {
  const start = link.indexOf(LINK_PREFIX);
  return start < 0 ? undefined : link.slice(start + LINK_PREFIX.length).trim();
}

export async function signIn(secret: string, replacing?: true, landing?: string): Promise<void> {
  try {
    await redeemLink(secret, replacing);
  } catch (failure) {
    const grounds = groundsOf(failure);
    const asks = grounds.code === 'signed_in_as_another';
    const spent = failure instanceof Refused && !(failure instanceof TooMany);
    otherPersonsLink.value = asks ? { ...grounds, secret } : undefined;
    if (!asks) linkProblem.value = spent ? { kind: 'refused' } : { kind: 'unreachable', secret };
    if (connectionState.value !== 'connected') await resumeSession(markSignedOut);
    return;
  }
  linkProblem.value = otherPersonsLink.value = undefined;
  const kept = takeReturnAddress();
  changePerson(landing ?? sentAddress() ?? kept);
}

export async function signOut(): Promise<void> {
  await endSession();
  location.replace('#/');
  markSignedOut();
  otherTabs.postMessage('changed');
}

export async function enterDemo(): Promise<void> {
  await redeemLink(secretIn((await createLink({ demo: true })).url) ?? '');
  changePerson();
}

export const leaveDemo = () => returnFromDemo().then(() => changePerson());

const sentAddress = () => (SENT_ADDRESS.test(location.hash) ? location.hash : undefined);

function changePerson(address = '#/'): void {
  location.replace(address);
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
    if ((await readSession()).signed_in) return startAfresh();
    markSignedOut();
    keepReturnAddress();
  } catch {
    ifUnreachable();
  }
}

/** A sign-in link usually opens in a new tab, so the wanted page is kept for every tab to find. */
function keepReturnAddress(): void {
  if (connectionState.value === 'signed-out' && sentAddress()) {
    remember('return-to', `${String(Date.now())} ${location.hash}`);
  }
}

function takeReturnAddress(): string | undefined {
  const [keptAt, hash] = (recall('return-to') ?? '').split(' ');
  remember('return-to', undefined);
  return Date.now() - Number(keptAt) < RETURN_WITHIN_MS && SENT_ADDRESS.test(hash ?? '')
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
  otherTabs.onmessage = () => {
    const wasWaiting = connectionState.value === 'signed-out';
    location.replace((wasWaiting && sentAddress()) || '#/');
    void resumeSession(connect);
  };
  if (!redeemAddress()) void resumeSession(connect);
}
