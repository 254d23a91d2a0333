// Whether the household's own servers do the listening and speaking, or else the browser.
import { computed, signal } from '@preact/signals';
import { readVoice, type Voice } from '../kept/voice-api';
import { cannotRecognise } from './recogniser';
import { cannotRecord } from './recording';

/** As Kept last said. Undefined until it has. */
export const atHome = signal<Voice | undefined>(undefined);

export const cannotListen = computed(() => {
  if (!atHome.value) return cannotRecognise && cannotRecord;
  return atHome.value.hears ? cannotRecord : cannotRecognise;
});

let asking: Promise<Voice | undefined> | undefined;

/** Asked at each use, as a screen may stay open for weeks. Undefined if Kept didn't say. */
export function askAtHome(): Promise<Voice | undefined> {
  return (asking ??= readVoice()
    .then(
      (voice) => (atHome.value = voice),
      () => undefined,
    )
    .finally(() => (asking = undefined)));
}
