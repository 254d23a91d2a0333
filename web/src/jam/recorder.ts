// The one recording that this page may be making. It carries on from page to page.
import { batch, signal } from '@preact/signals';
import { failureText } from '../kept/failures';
import { recall, remember } from '../kept/storage';
import { type Input, type InputKind, whyUnavailable } from './input';
import { openKeyboard } from './keyboard';
import { openMicrophone } from './microphone';
import { closed, hasUnsent, post } from './outbox';
import { playback } from './player';

export const recording = signal<{ jamId: string; input: Input } | undefined>(undefined);
export const secondsRecorded = signal(0);
export const level = signal(0);
export const lastKept = signal<number | undefined>(undefined);
/** Why a recording ended, or never began, when nobody here pressed Stop. */
export const interruption = signal<string | undefined>(undefined);
/** Through a loudspeaker, Kept would hear its own playback and take the idea for one repeated. */
export const wearingHeadphones = signal(false);

export const usualInput = (): InputKind =>
  recall('jam-input') === 'keyboard' ? 'keyboard' : 'microphone';

/** Opens the input first, so that a refused microphone leaves no empty jam behind. */
export async function record(kind: InputKind, openJam: () => Promise<string>): Promise<string> {
  const problem = whyUnavailable(kind);
  if (problem) throw new Error(problem);
  const input = await (kind === 'microphone' ? openMicrophone() : openKeyboard());
  const jamId = await openJam().catch((failure: unknown) => {
    input.close();
    throw failure;
  });
  stopRecording();
  remember('jam-input', kind);
  batch(() => {
    recording.value = { jamId, input };
    secondsRecorded.value = 0;
    lastKept.value = interruption.value = undefined;
  });
  input.start({
    heard(seconds, loudness) {
      secondsRecorded.value = seconds;
      level.value = loudness;
    },
    send: (contents) => post(jamId, contents),
    muted: () => playback.value?.state === 'playing' && !wearingHeadphones.value,
    unplugged() {
      stopRecording();
      interruption.value = 'The microphone was unplugged, so the recording has ended.';
    },
  });
  return jamId;
}

/** Records into a jam that someone has just agreed to, from the input that was last used here. */
export function recordInto(jamId: string): void {
  if (recording.value?.jamId === jamId) return;
  record(usualInput(), () => Promise.resolve(jamId)).catch((failure: unknown) => {
    interruption.value = `Nothing is being recorded. ${failureText(failure)}`;
  });
}

export function keepThat(): void {
  if (!recording.value) return;
  recording.value.input.flush();
  lastKept.value = secondsRecorded.value;
  post(recording.value.jamId, { kind: 'keep', t: lastKept.value });
}

export function stopRecording(): void {
  if (!recording.value) return;
  const { jamId, input } = recording.value;
  recording.value = undefined;
  input.close();
  post(jamId, { kind: 'stop' });
}

/** For a jam that Kept has ended: on request from elsewhere, or after a long silence. */
export function stopListeningTo(jamId: string, why = 'Kept has ended this jam.'): void {
  const current = recording.peek();
  if (current?.jamId !== jamId) return;
  recording.value = undefined;
  current.input.close();
  interruption.value = `Recording has stopped. ${why}`;
}

closed.subscribe((jam) => {
  if (jam) stopListeningTo(jam.jamId, jam.refusal);
});

addEventListener('beforeunload', (event) => {
  if (recording.value || hasUnsent()) event.preventDefault();
});
