// Plays a stretch of a jam, once or round and round. Kept renders a MIDI jam to sound itself.
import { signal } from '@preact/signals';
import { failureText, Refused } from '../kept/failures';
import { holdAudio } from '../sound/audio-session';
import { readSound } from './routes';
import type { Span } from './types';

const PIECE_S = 20;
const LONGEST_LOOP_S = 120;
const SHORTEST_S = 0.05;
const TICK_MS = 50;

export interface Playback extends Span {
  jamId: string;
  loop: boolean;
  /** A browser blocks sound until someone has touched the page. */
  state: 'loading' | 'blocked' | 'playing';
}

export const playback = signal<Playback | undefined>(undefined);
export const playhead = signal(0);
export const playbackProblem = signal<string | undefined>(undefined);

let context: AudioContext | undefined;
let current: AbortController | undefined;

export function stopPlaying(): void {
  current?.abort();
  playback.value = undefined;
}

export const unblock = () => void context?.resume();

export function play(jamId: string, span: Span, loop = false): void {
  stopPlaying();
  const from = Math.max(0, span.from);
  const to = loop ? Math.min(span.to, from + LONGEST_LOOP_S) : span.to;
  if (to - from < SHORTEST_S) return;
  const { signal: stopped } = (current = new AbortController());
  const wanted: Playback = { jamId, from, to, loop, state: 'loading' };
  playback.value = wanted;
  playbackProblem.value = undefined;
  playhead.value = from;
  stopped.addEventListener('abort', holdAudio('playback'));
  context ??= new AudioContext();
  unblock();
  perform(context, wanted, stopped)
    .catch((failure: unknown) => {
      if (stopped.aborted) return;
      const why = failure instanceof Refused ? failureText(failure) : "The sound didn't arrive.";
      playbackProblem.value = `That can't be played. ${why}`;
    })
    .finally(() => {
      if (!stopped.aborted) stopPlaying();
    });
}

/** Fetches each piece while the one before it plays, and joins them without a gap. */
async function perform(audio: AudioContext, wanted: Playback, stopped: AbortSignal) {
  const { jamId, to, loop } = wanted;
  let previous: Promise<unknown> | undefined;
  let startAt = 0;
  for (let from = wanted.from; to - from >= SHORTEST_S;) {
    const piece = { from, to: loop ? to : Math.min(to, from + PIECE_S) };
    const buffer = await audio.decodeAudioData(await readSound(jamId, piece));
    if (stopped.aborted) return;
    startAt = Math.max(startAt, audio.currentTime);
    const source = new AudioBufferSourceNode(audio, { buffer, loop });
    const ended = new Promise((resolve) => (source.onended = resolve));
    source.connect(audio.destination);
    source.start(startAt);
    const unfollow = follow(audio, wanted, from, startAt, buffer.duration);
    const silence = () => {
      unfollow();
      source.stop();
    };
    stopped.addEventListener('abort', silence);
    void ended.then(() => {
      unfollow();
      stopped.removeEventListener('abort', silence);
    });
    await previous;
    previous = ended;
    startAt += buffer.duration;
    from = piece.to;
  }
  await previous;
}

/** Moves the playhead through one piece, and returns a function that stops doing so. */
function follow(audio: AudioContext, wanted: Playback, from: number, at: number, length: number) {
  const timer = setInterval(() => {
    const state = audio.state === 'running' ? 'playing' : 'blocked';
    if (playback.value?.state !== state) playback.value = { ...wanted, state };
    const elapsed = audio.currentTime - at;
    if (elapsed >= 0 && (wanted.loop || elapsed < length))
      playhead.value = from + (elapsed % length);
  }, TICK_MS);
  return () => clearInterval(timer);
}
