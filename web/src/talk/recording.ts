// Records what is said, for the household's own recogniser.
import { failureText, Unanswered } from '../kept/failures';
import { wordsIn } from '../kept/voice-api';
import { canTap, openTap } from '../sound/tap';
import { type Listener, type Listening, NEEDS_HTTPS, NOTHING_HEARD, UNREACHED } from './listener';
import { LONGEST_S, Utterance } from './utterance';

const FOR_SPEECH = { echoCancellation: true, noiseSuppression: true, autoGainControl: true };

function whyNot(): string | undefined {
  if (!isSecureContext) return NEEDS_HTTPS;
  return canTap ? undefined : "This browser can't use a microphone. Typing does everything.";
}

export const cannotRecord = whyNot();

/** Listens for one utterance, until a pause after it. */
export function record(listener: Listener): Listening {
  let isOver = false;
  let stop: (() => void) | undefined;

  function end(words: string, problem?: string) {
    if (isOver) return;
    isOver = true;
    stop?.();
    listener.ended(words, problem);
  }

  async function hear(): Promise<Utterance | undefined> {
    const tap = await openTap(FOR_SPEECH);
    const utterance = new Utterance(tap.rate);
    let timer;
    try {
      if (isOver) return undefined;
      await new Promise<void>((resolve) => {
        stop = resolve;
        timer = setTimeout(resolve, LONGEST_S * 1000);
        tap.start(
          (block) => {
            utterance.add(block);
            if (utterance.isOver) resolve();
          },
          () => end('', 'The microphone was disconnected, so nothing was done.'),
        );
        listener.reached('listening');
      });
      return utterance;
    } finally {
      clearTimeout(timer);
      tap.close();
    }
  }

  async function recognise(): Promise<string> {
    const utterance = await hear();
    // A recogniser makes words of a room's noise, such as "Okay", which could pass for a yes.
    if (isOver || !utterance?.hasSpeech) return '';
    listener.reached('recognising');
    return wordsIn(utterance.samples());
  }

  recognise().then(
    (words) => end(words, words ? undefined : NOTHING_HEARD),
    (failure: unknown) =>
      end('', failure instanceof Unanswered ? UNREACHED : failureText(failure)),
  );
  return { finish: () => (stop ? stop() : end('')), cancel: () => end('') };
}
