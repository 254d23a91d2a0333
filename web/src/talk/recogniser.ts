// The browser's speech recognition, which TypeScript's own library does not describe.
import { holdAudio } from '../sound/audio-session';
import { type Listener, type Listening, NEEDS_HTTPS, NOTHING_HEARD } from './listener';

interface Recognition {
  lang: string;
  interimResults: boolean;
  onresult: (event: { results: ArrayLike<ArrayLike<{ transcript: string }>> }) => void;
  onerror: (event: { error: string }) => void;
  onend: () => void;
  start: () => void;
  stop: () => void;
  abort: () => void;
}

type Makers = Partial<
  Record<'SpeechRecognition' | 'webkitSpeechRecognition', new () => Recognition>
>;
const makers = window as Makers;
const Recogniser = makers.SpeechRecognition ?? makers.webkitSpeechRecognition;

const NOT_ALLOWED = "The browser hasn't let Kept use the microphone. Allow it, or type instead.";
const problems: Partial<Record<string, string>> = {
  'no-speech': NOTHING_HEARD,
  'not-allowed': NOT_ALLOWED,
  'service-not-allowed': NOT_ALLOWED,
  'audio-capture': 'No microphone was found. Type instead.',
  network: "The browser couldn't reach its speech service. Type instead.",
};

function whyNot(): string | undefined {
  if (!Recogniser) return 'This browser has no speech recognition. Typing does everything.';
  return isSecureContext ? undefined : NEEDS_HTTPS;
}

export const cannotRecognise = whyNot();

/** Listens for one utterance. */
export function recognise(listener: Listener): Listening | undefined {
  if (!Recogniser) return undefined;
  const recognition = new Recogniser();
  const letGo = holdAudio('play-and-record');
  let words = '';
  let error: string | undefined;
  // Kept understands only English, whatever language the browser is in.
  recognition.lang = navigator.languages.find((tag) => tag.startsWith('en')) ?? 'en-GB';
  recognition.interimResults = true;
  recognition.onresult = ({ results }) => {
    words = Array.from(results, (result) => result[0]?.transcript.trim()).join(' ');
    listener.reached('listening', words);
  };
  recognition.onerror = (event) => (error ??= event.error);
  recognition.onend = () => {
    letGo();
    if (error === undefined) listener.ended(words.trim());
    else if (error === 'aborted') listener.ended('');
    else listener.ended('', problems[error] ?? 'Speech recognition failed. Type instead.');
  };
  recognition.start();
  listener.reached('listening');
  return {
    finish: () => recognition.stop(),
    cancel() {
      error = 'aborted';
      recognition.abort();
    },
  };
}
