import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IconButton } from '../components/Button';
import { Composer } from '../components/Composer';
import { Icon } from '../components/Icon';
import { Failure } from '../components/Notice';
import { count } from '../text/quantities';
import { atHome, cannotListen } from './at-home';
import { answering, isAsking, MOST_CHARACTERS, say } from './conversation';
import {
  cancelListening,
  closePanel,
  finishListening,
  hearing,
  listen,
  panelOpen,
  problem,
} from './listening';
import { Transcript } from './Transcript';
import { canSpeak, muted, readyToSpeak, setMuted } from './voice';

const TOO_LONG = `That's too long. Kept takes up to ${count(MOST_CHARACTERS, 'character')}.`;

/** Not modal: the page behind it shows what the words have done. */
export function TalkPanel() {
  return panelOpen.value ? <Panel /> : null;
}

function Panel() {
  const [words, setWords] = useState('');
  const panel = useRef<HTMLElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    const opener = document.activeElement;
    // On a touch screen, the box would raise a keyboard over someone who came to speak.
    const typing = cannotListen.value ?? matchMedia('(pointer: fine)').matches;
    (typing ? box : panel).current?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);

  async function send(text: string) {
    cancelListening();
    problem.value = [...text.trim()].length > MOST_CHARACTERS ? TOO_LONG : undefined;
    if (problem.value) return;
    readyToSpeak();
    // The words stay in the box until Kept has them.
    if (await say(text.trim())) setWords((now) => (now === text ? '' : now));
  }

  return (
    <aside
      ref={panel}
      class="talk card"
      aria-label="Conversation"
      tabIndex={-1}
      onKeyDown={(event) => {
        if (event.key === 'Escape') closePanel();
      }}
    >
      <header>
        <h2>Talk to Kept</h2>
        {canSpeak.value && (
          <IconButton
            icon={muted.value ? 'muted' : 'speaker'}
            label={muted.value ? 'Speak replies' : 'Mute replies'}
            onClick={() => setMuted(!muted.value)}
          />
        )}
        <IconButton icon="cross" label="Close the conversation" onClick={closePanel} />
      </header>
      <Transcript onExample={(text) => void send(text)} />
      <footer class="stack-tight">
        <Failure text={problem.value} />
        <div class="talk-input">
          {!cannotListen.value && <Microphone />}
          <Composer
            label="Type to Kept"
            placeholder={placeholder()}
            submitLabel="Send"
            busy={answering.value}
            value={words}
            box={box}
            onChange={(typed) => {
              cancelListening();
              setWords(typed);
            }}
            onSubmit={() => void send(words)}
          />
        </div>
        <p class="talk-note soft">{cannotListen.value ?? whereSoundGoes()}</p>
      </footer>
    </aside>
  );
}

function placeholder(): string {
  if (isAsking.value) return 'Your answer';
  return cannotListen.value ? 'Type here' : 'Or type';
}

function whereSoundGoes(): string | undefined {
  if (!atHome.value) return undefined;
  return atHome.value.hears
    ? "Your household's own recogniser turns speech into text. The sound stays at home."
    : "Your browser turns speech into text, and may send the audio to its maker. Typing doesn't.";
}

function Microphone() {
  const stage = hearing.value?.stage;
  const busy = stage === 'recognising';
  const on = stage !== undefined && !busy;
  return (
    <button
      type="button"
      class={on ? 'talk-microphone talk-microphone-on' : 'talk-microphone'}
      aria-label={on ? 'Stop listening' : 'Start listening'}
      aria-disabled={busy}
      onClick={on ? finishListening : listen}
    >
      <Icon name={busy ? 'spinner' : on ? 'stop' : 'microphone'} />
    </button>
  );
}
