// What any open page does about the household's jams.
import { signal } from '@preact/signals';
import { connectionState } from '../kept/connection';
import { library } from './library';
import { holding, resumeSending } from './outbox';
import { play, playback, stopPlaying } from './player';
import { stopListeningTo, stopRecording } from './recorder';
import type { Cue, Library } from './types';

/** The latest cue that this page has played. */
export const playedCue = signal<Cue | undefined>(undefined);

/** The last reading on this connection. A cue given while the page was away is stale. */
let known: Library | undefined;

function notice(latest: Library | undefined): void {
  if (!latest) return;
  const { cue, jams } = latest;
  if (known && cue && cue.cue_id !== known.cue?.cue_id) {
    playedCue.value = cue;
    play(cue.jam_id, cue, true);
  }
  // Until the held playing reaches it, Kept may take a jam for one that was left.
  if (!holding.peek())
    for (const { jam_id: id, state } of jams) if (state !== 'recording') stopListeningTo(id);
  const playing = playback.peek()?.jamId;
  const isPlaying = ({ jam_id }: { jam_id: string }) => jam_id === playing;
  if (known?.jams.some(isPlaying) && !jams.some(isPlaying)) stopPlaying();
  known = latest;
}

/** Returns a function for signing out, which leaves nothing listening or playing. */
export function followJams(): () => void {
  const stops = [
    library.data.subscribe(notice),
    connectionState.subscribe(() => (known = undefined)),
    library.follow(),
  ];
  void resumeSending();
  return () => {
    for (const stop of stops) stop();
    stopRecording();
    stopPlaying();
    library.set(undefined);
  };
}
