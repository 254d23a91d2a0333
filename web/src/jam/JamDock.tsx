import './JamDock.css';
import type { Signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../components/Button';
import { Choice } from '../components/Fields';
import { Icon } from '../components/Icon';
import { Name } from '../components/Name';
import { Notice } from '../components/Notice';
import { followJams } from './follow';
import { jamAddress, jamWithId } from './library';
import { holding } from './outbox';
import { playback, playbackProblem, stopPlaying, unblock } from './player';
import * as recorder from './recorder';
import { spanText, timecode } from './wording';

/** Stays in view on every page, for as long as something is being recorded or played. */
export function JamDock() {
  const dock = useRef<HTMLDivElement>(null);
  useEffect(followJams, []);
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      const height = `${String(dock.current?.offsetHeight ?? 0)}px`;
      requestAnimationFrame(() =>
        document.documentElement.style.setProperty('--dock-height', height),
      );
    });
    if (dock.current) observer.observe(dock.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="jam-dock" ref={dock}>
      {holding.value && (
        <Notice tone="caution" role="alert">
          <p>
            <strong>Kept isn't answering.</strong> Your playing is being kept in this browser, and
            will be sent when Kept is back.
          </p>
        </Notice>
      )}
      <Problem text={recorder.interruption} />
      <Problem text={playbackProblem} />
      <NowPlaying />
      <RecordingLight />
    </div>
  );
}

function Problem({ text }: { text: Signal<string | undefined> }) {
  if (!text.value) return null;
  return (
    <Notice tone="caution" role="alert">
      <p class="cluster">
        {text.value}
        <Button small onClick={() => (text.value = undefined)}>
          OK
        </Button>
      </p>
    </Notice>
  );
}

function RecordingLight() {
  if (!recorder.recording.value) return null;
  const { jamId } = recorder.recording.value;
  const kept = recorder.lastKept.value;
  return (
    <section class="dock-bar dock-recording" aria-label="Recording">
      <span class="recording-light" />
      <div class="dock-words">
        <a href={jamAddress(jamId)}>
          <strong>Recording</strong>
        </a>
        <p class="small soft">
          <Elapsed /> <span role="status">{kept !== undefined && `· kept ${timecode(kept)}`}</span>
        </p>
      </div>
      <Meter />
      <Button small icon="flag" onClick={recorder.keepThat}>
        Keep that
      </Button>
      <Button small look="danger" label="Stop recording" onClick={recorder.stopRecording}>
        Stop
      </Button>
    </section>
  );
}

const Elapsed = () => <span role="timer">{timecode(recorder.secondsRecorded.value)}</span>;

const Meter = () => (
  <span class="dock-meter">
    <span style={{ transform: `scaleX(${recorder.level.value.toFixed(2)})` }} />
  </span>
);

function NowPlaying() {
  if (!playback.value) return null;
  const { jamId, loop, state } = playback.value;
  const verb = { loading: 'Loading', blocked: 'Ready', playing: loop ? 'Looping' : 'Playing' };
  return (
    <section class="dock-bar" aria-label="Playback">
      <Icon name={state === 'loading' ? 'spinner' : loop ? 'repeat' : 'music'} />
      <div class="dock-words">
        <p role="status">
          <strong>{verb[state]}</strong> {spanText(playback.value)}
        </p>
        <a class="small soft" href={jamAddress(jamId)}>
          <Name text={jamWithId(jamId)?.name ?? 'This jam'} />
        </a>
      </div>
      {state === 'blocked' && (
        <Button small look="primary" icon="play" onClick={unblock}>
          Tap to hear
        </Button>
      )}
      <Button small icon="stop" label="Stop playing" onClick={stopPlaying}>
        Stop
      </Button>
      {recorder.recording.value?.input.kind === 'microphone' && (
        <Choice
          label="I'm on headphones"
          hint="Otherwise the microphone is muted while this plays."
          checked={recorder.wearingHeadphones.value}
          onChange={(checked) => (recorder.wearingHeadphones.value = checked)}
        />
      )}
    </section>
  );
}
