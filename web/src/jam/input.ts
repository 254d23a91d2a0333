import { thisPlatform } from '../install/platform';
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

const PLUG_INTO_KEPT =
  'You can plug the keyboard into the computer that runs Kept, and choose "Always listen" on the Jam page.';

/** Why this browser can't offer an input, if it can't. */
export function whyUnavailable(kind: InputKind): string | undefined {
  const thing = kind === 'microphone' ? 'the microphone' : 'a MIDI keyboard';
  const lacksMidi = kind === 'keyboard' && !('requestMIDIAccess' in navigator);
  // Every browser there is Safari underneath, so neither another one nor HTTPS would help.
  if (lacksMidi && thisPlatform() === 'ios')
    return `Browsers on an iPhone or iPad can't hear a MIDI keyboard. ${PLUG_INTO_KEPT}`;
  if (!isSecureContext)
    return `A browser allows ${thing} only over HTTPS, or on the computer that runs Kept.`;
  if (lacksMidi)
    return `This browser has no Web MIDI, which Chrome and Edge have. ${PLUG_INTO_KEPT}`;
  if (kind === 'microphone' && !canTap) return "This browser can't record from a microphone.";
  return undefined;
}
