import type { Input, Listener } from './input';
import { MidiTake } from './midi-take';

const TICK_MS = 100;
const SEND_EVERY_S = 2;
/** Silence is reported too, so that Kept can end a jam that was left running. */
const SEND_SILENCE_EVERY_S = 15;

/** Listens to every MIDI input at once, those plugged in later too. */
export async function openKeyboard(): Promise<Input> {
  const access = await navigator.requestMIDIAccess().catch(() => {
    throw new Error("The browser wasn't allowed to use MIDI. Allow it, and try again.");
  });
  if (access.inputs.size === 0) throw new Error('No MIDI keyboard is plugged in.');

  const take = new MidiTake();
  let listener: Listener | undefined;
  let timer: number | undefined;
  let startedMs = 0;
  let sentUntil = 0;
  const secondsAt = (ms = performance.now()) => Math.max(0, ms - startedMs) / 1000;

  function flush() {
    sentUntil = secondsAt();
    listener?.send({ kind: 'notes', ...take.drain(), until: sentUntil });
  }

  function tick() {
    listener?.heard(secondsAt(), take.level);
    if (secondsAt() - sentUntil >= (take.isEmpty ? SEND_SILENCE_EVERY_S : SEND_EVERY_S)) flush();
  }

  function hear({ data, timeStamp }: MIDIMessageEvent) {
    if (data) take.hear(secondsAt(timeStamp), data);
    // A hidden tab's timer may fire only once a minute.
    if (document.hidden) tick();
  }

  const attach = (handler: typeof hear | null) =>
    access.inputs.forEach((input) => (input.onmidimessage = handler));

  return {
    kind: 'keyboard',
    start(given) {
      listener = given;
      startedMs = performance.now();
      timer = setInterval(tick, TICK_MS);
      attach(hear);
      access.onstatechange = ({ port }) => {
        if (port?.state === 'disconnected') take.releaseAll(secondsAt());
        else attach(hear);
      };
    },
    flush,
    close() {
      clearInterval(timer);
      access.onstatechange = null;
      attach(null);
      take.releaseAll(secondsAt());
      flush();
    },
  };
}
