// Replies, read aloud by the household's own speaker or else by the browser.
import { computed, signal } from '@preact/signals';
import { Refused } from '../kept/failures';
import { recall, remember } from '../kept/storage';
import { atHome } from './at-home';
import { browserSpeaks, speakInBrowser } from './browser-voice';
import { restSound, speakAtHome, wakeSound } from './home-voice';

export const canSpeak = computed(() => browserSpeaks || Boolean(atHome.value?.speaks));
export const muted = signal(recall('muted') !== undefined);

let speaking: AbortController | undefined;

export const hush = () => speaking?.abort();

/** To be called at the tap that will lead to a reply. */
export function readyToSpeak(): void {
  if (!muted.value && atHome.value?.speaks !== false) wakeSound();
}

export function rest(): void {
  hush();
  restSound();
}

export function setMuted(on: boolean): void {
  muted.value = on;
  remember('muted', on ? 'yes' : undefined);
  if (on) hush();
}

/**
 * Resolves once it is quiet again, so that the microphone doesn't hear Kept itself, with why it
 * wasn't spoken if it failed. The browser never stands in for a speaker at home.
 */
export async function speak(text: string): Promise<string | undefined> {
  if (!canSpeak.value || muted.value) return undefined;
  hush();
  const { signal: hushed } = (speaking = new AbortController());
  try {
    await (atHome.value?.speaks ? speakAtHome : speakInBrowser)(text, hushed);
    return undefined;
  } catch (failure) {
    if (hushed.aborted) return undefined;
    return failure instanceof Refused ? failure.message : "The sound didn't arrive.";
  }
}
