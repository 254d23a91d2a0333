// Plays what the household's own speaker says.
import { wavOf } from '../kept/voice-api';
import { holdAudio } from '../sound/audio-session';

const SPARE_MS = 1000;

let context: AudioContext | undefined;

/** Safari plays sound only once a tap has woken it, and a reply comes long after the tap. */
export function wakeSound(): AudioContext {
  context ??= new AudioContext();
  void context.resume();
  return context;
}

export const restSound = () => void context?.suspend();

export async function speakAtHome(text: string, hushed: AbortSignal): Promise<void> {
  const wav = await wavOf(text);
  if (hushed.aborted) return;
  const audio = wakeSound();
  const source = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(wav) });
  if (hushed.aborted) return;
  const letGo = holdAudio('playback');
  source.connect(audio.destination);
  source.start();
  await new Promise((resolve) => {
    source.onended = hushed.onabort = resolve;
    // Sound that the browser has blocked never ends.
    setTimeout(resolve, (source.buffer?.duration ?? 0) * 1000 + SPARE_MS);
  });
  source.stop();
  letGo();
}
