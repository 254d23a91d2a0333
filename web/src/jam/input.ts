import { canTap } from '../sound/tap';
import type { Contents } from './parcel';

export type InputKind = 'microphone' | 'keyboard';

export interface Listener {
  /** Called several times a second, with the time played so far and a loudness from 0 to 1. */
  heard: (seconds: number, level: number) => void;
  send: (contents: Contents) => void;
  /** While true, a microphone records silence. */
  muted: () => boolean;
  unplugged: () => void;
}

/** A source of playing that the browser has allowed. Nothing is gathered before `start`. */
export interface Input {
  kind: InputKind;
  start: (listener: Listener) => void;
  /** Sends what has gathered. */
  flush: () => void;
  close: () => void;
}

/** Why this browser can't offer an input, if it can't. */
export function whyUnavailable(kind: InputKind): string | undefined {
  const thing = kind === 'microphone' ? 'the microphone' : 'a MIDI keyboard';
  if (!isSecureContext)
    return `A browser allows ${thing} only over HTTPS, or on the computer that runs Kept.`;
  if (kind === 'keyboard' && !('requestMIDIAccess' in navigator))
    return 'This browser has no Web MIDI. Chrome, Edge and Firefox have it.';
  if (kind === 'microphone' && !canTap) return "This browser can't record from a microphone.";
  return undefined;
}
