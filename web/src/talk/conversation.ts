// What has been said to Kept on this page. The server interprets it, and keeps the context.
import { computed, signal } from '@preact/signals';
import { recordInto } from '../jam';
import { connectionState, session } from '../kept/connection';
import { failureText, NotSent } from '../kept/failures';
import { request } from '../kept/secrets-api';
import type { Pointer } from '../kept/today-types';
import { currentPage, mayOpen, pageAt } from '../shell/pages';
import { addressOf, route } from '../shell/router';
import { askAtHome } from './at-home';
import { speak } from './voice';

// Kept may be waiting for the household's model.
const TIMEOUT_MS = 30_000;
const TURNS_KEPT = 30;
export const MOST_CHARACTERS = 2000;

export interface Reply extends Pointer {
  speech: string;
  /** Kept is waiting for an answer. */
  asks: boolean;
  /** The jam that the person has just agreed to record. */
  record?: string;
}

export interface Turn {
  id: number;
  said: string;
  reply?: Reply;
  failure?: string;
  /** Why the reply wasn't read aloud. */
  unspoken?: string;
}

export const turns = signal<Turn[]>([]);
export const answering = signal(false);
/** Kept's last words were a question. */
export const isAsking = computed(() => turns.value.at(-1)?.reply?.asks ?? false);
let turnsTaken = 0;

connectionState.subscribe((state) => {
  if (state === 'signed-out') turns.value = [];
});

/** Where a reply can be seen in full, if this person may go there and isn't there already. */
export function placeOf(reply: Reply): { href: string; label: string } | undefined {
  const path = reply.page ?? (reply.receipt_id && 'receipts');
  const page = path ? pageAt(path) : undefined;
  if (!page || !mayOpen(page)) return undefined;
  const href = addressOf({ ...reply, page: path });
  const here = `#/${currentPage()?.path ?? ''}/${route.value.item ?? ''}/`;
  return here.startsWith(`${href}/`) ? undefined : { href, label: page.label };
}

function follow(reply: Reply): void {
  const place = placeOf(reply);
  if (reply.record) recordInto(reply.record);
  else if (place && !currentPage()?.staysPut) location.hash = place.href;
}

/** Gives the reply and when it has been spoken, or undefined if there was none. Never retried. */
export async function say(said: string) {
  if (answering.value) return undefined;
  const id = ++turnsTaken;
  const settle = (outcome: Partial<Turn>) =>
    (turns.value = turns.value.map((turn) => (turn.id === id ? { ...turn, ...outcome } : turn)));
  turns.value = [...turns.value, { id, said }].slice(-TURNS_KEPT);
  answering.value = true;
  try {
    if (!(await session())) throw new NotSent();
    const asked = request<Reply>('say', { text: said }, TIMEOUT_MS);
    const [reply] = await Promise.all([asked, askAtHome()]);
    settle({ reply });
    follow(reply);
    return { reply, spoken: speak(reply.speech).then((unspoken) => settle({ unspoken })) };
  } catch (failure) {
    settle({ failure: failureText(failure) });
    void speak(failureText(failure));
    return undefined;
  } finally {
    answering.value = false;
  }
}
