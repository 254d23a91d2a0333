// Replies, read aloud by the browser.
import { signal } from '@preact/signals';
import { recall, remember } from '../kept/storage';

export const canSpeak = 'speechSynthesis' in window;
export const muted = signal(recall('muted') !== undefined);

export function hush(): void {
  if (canSpeak) speechSynthesis.cancel();
}

export function setMuted(on: boolean): void {
  muted.value = on;
  remember('muted', on ? 'yes' : undefined);
  if (on) hush();
}

/** A voice on this device is preferred, as any other sends the reply to the browser's maker. */
function localVoice(): SpeechSynthesisVoice | null {
  const local = speechSynthesis
    .getVoices()
    .filter(({ localService, lang }) => localService && lang.startsWith('en'));
  const inDialect = local.filter(({ lang }) => lang === navigator.language);
  return local.find((voice) => voice.default) ?? inDialect[0] ?? local[0] ?? null;
}

/** Resolves once it is quiet again, so that the microphone doesn't hear Kept itself. */
export function speak(text: string): Promise<unknown> {
  if (!canSpeak || muted.value) return Promise.resolve();
  hush();
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = 'en';
    utterance.voice = localVoice();
    utterance.onend = utterance.onerror = resolve;
    speechSynthesis.speak(utterance);
  });
}
