// What the browser's recogniser and the one at home have in common.

export const NOTHING_HEARD = "I didn't hear anything.";
export const NEEDS_HTTPS = 'The microphone needs HTTPS. Typing does everything.';
export const UNREACHED = "Kept didn't answer, so nothing was done. Try again once it's connected.";

/** The microphone is on only while `listening`. */
export type Stage = 'opening' | 'listening' | 'recognising';

export interface Listener {
  /** With the words so far, which the recogniser may still change. */
  reached: (stage: Stage, words?: string) => void;
  /** No words when it failed or was cancelled, as half a request must not be acted on. */
  ended: (words: string, problem?: string) => void;
}

export interface Listening {
  finish: () => void;
  cancel: () => void;
}
