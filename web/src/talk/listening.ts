// The microphone. It is on only while the panel is open and says so.
import { signal } from '@preact/signals';
import { connectionState } from '../kept/connection';
import { recall, remember } from '../kept/storage';
import { askAtHome, atHome, cannotListen } from './at-home';
import { answering, say, turns } from './conversation';
import { type Listener, type Listening, type Stage, UNREACHED } from './listener';
import { recognise } from './recogniser';
import { record } from './recording';
import { hush, readyToSpeak, rest } from './voice';

const NOT_AT_HOME = "Kept isn't set to listen at home. Press again to let this browser listen.";

export const panelOpen = signal(false);
/** From a press of the microphone until its words are known. */
export const hearing = signal<{ stage: Stage; words?: string } | undefined>(undefined);
export const problem = signal<string | undefined>(undefined);

let listening: Listening | undefined;

const listener: Listener = {
  reached: (stage, words) => (hearing.value = { stage, words }),
  ended(words, why) {
    listening = undefined;
    hearing.value = undefined;
    problem.value = why;
    if (words) void answer(words);
  },
};

export function listen(): void {
  if (listening || cannotListen.value || answering.value || !panelOpen.value) return;
  hush();
  readyToSpeak();
  problem.value = undefined;
  listener.reached('opening');
  void begin();
}

/** The browser's recogniser starts only if Kept says that it has none, and the person knows. */
async function begin(): Promise<void> {
  const wasTold = atHome.value ? !atHome.value.hears : recall('has-listened') === 'yes';
  const giveUp = () => listener.ended('');
  const waiting = (listening = { finish: giveUp, cancel: giveUp });
  const voice = await askAtHome();
  if (listening !== waiting) return;
  if (!voice) return listener.ended('', UNREACHED);
  if (cannotListen.value) return giveUp();
  if (!voice.hears && !wasTold) return listener.ended('', NOT_AT_HOME);
  remember('has-listened', voice.hears ? 'at-home' : 'yes');
  listening = voice.hears ? record(listener) : recognise(listener);
}

async function answer(words: string): Promise<void> {
  const answered = await say(words);
  await answered?.spoken;
  if (answered?.reply.asks && answered.reply === turns.value.at(-1)?.reply) listen();
}

export const finishListening = () => listening?.finish();
export const cancelListening = () => listening?.cancel();

/** The first time, it only opens, so that people read where their voice may go before it does. */
export function openPanel(): void {
  panelOpen.value = true;
  void askAtHome();
  if (recall('has-listened')) listen();
}

export function closePanel(): void {
  panelOpen.value = false;
  cancelListening();
  problem.value = undefined;
  rest();
}

atHome.subscribe((voice) => {
  if (voice?.hears === false && recall('has-listened') === 'at-home')
    remember('has-listened', undefined);
});

connectionState.subscribe((state) => {
  if (state === 'signed-out') closePanel();
});
