// The microphone. It is on only while the panel is open and says so.
import { signal } from '@preact/signals';
import { connectionState } from '../kept/connection';
import { recall, remember } from '../kept/storage';
import { answering, say } from './conversation';
import { cannotListen, type Listening, recognise } from './recogniser';
import { hush } from './voice';

export const panelOpen = signal(false);
/** The words so far, while the microphone is on. */
export const hearing = signal<string | undefined>(undefined);
export const problem = signal<string | undefined>(undefined);

let listening: Listening | undefined;

export function listen(): void {
  if (listening || cannotListen || answering.value || !panelOpen.value) return;
  remember('has-listened', 'yes');
  hush();
  problem.value = undefined;
  hearing.value = '';
  listening = recognise({
    hearing: (words) => (hearing.value = words),
    ended(words, why) {
      listening = undefined;
      hearing.value = undefined;
      problem.value = why;
      if (words) void answer(words);
    },
  });
}

async function answer(words: string): Promise<void> {
  const answered = await say(words);
  await answered?.spoken;
  if (answered?.reply.asks) listen();
}

export const finishListening = () => listening?.finish();
export const cancelListening = () => listening?.cancel();

/** The first time, it only opens, so that people read where their voice may go before it does. */
export function openPanel(): void {
  panelOpen.value = true;
  if (recall('has-listened')) listen();
}

export function closePanel(): void {
  panelOpen.value = false;
  problem.value = undefined;
  cancelListening();
  hush();
}

connectionState.subscribe((state) => {
  if (state === 'signed-out') closePanel();
});
