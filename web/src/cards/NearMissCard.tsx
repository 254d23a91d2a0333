import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../components/Button';
import { Failure } from '../components/Notice';
import { StageGraph } from '../jam/StageGraph';
import type { Idea } from '../jam/types';
import { ideaName, isGuess, timecode } from '../jam/wording';
import type { Result } from '../kept/schema';
import { useRequest } from '../kept/use-request';
import { holdAudio } from '../sound/audio-session';
import { count } from '../text/quantities';
import { Frame } from './Frame';
import { callTool, readBytes } from './host';

type Found = Result<'list_near_misses' | 'explain_near_miss' | 'resume_near_miss'>;

const ideasIn = (list: Result<'list_near_misses'>): (Idea & { clip: string })[] => [
  ...list.near_misses,
  ...list.guesses,
];

export function NearMissCard({ found }: { found: Found }) {
  const [shown, setShown] = useState(found);
  const request = useRequest();
  const miss =
    'near_miss' in shown ? shown.near_miss : ideasIn(shown).find(({ id }) => id === shown.selected);
  const isOnlyOne = 'near_misses' in found && ideasIn(found).length === 1;
  if (!miss) return null;

  const next = () =>
    request.send(async () => {
      const args = { jam_id: found.jam_id, near_miss_id: miss.id, next: true };
      setShown(await callTool('explain_near_miss', args));
    });
  const isMiss = miss.kind === 'near_miss';
  const seconds = count(Math.round(miss.abandon - miss.approach), 'second');
  return (
    <Frame
      eyebrow={isMiss ? 'You walked past this' : ideaName(miss)}
      tone={isMiss ? 'caution' : 'quiet'}
      title={`${seconds} at ${timecode(miss.approach)}`}
      unreal={found.simulated && 'Synthesised'}
      aside={<Play key={miss.id} clip={miss.clip} loop={'cue' in found} />}
    >
      <p>{'explanation' in shown ? shown.explanation : shown.speech}</p>
      {miss.graph && (isMiss || isGuess(miss)) && (
        <div class="card tile">
          <StageGraph graph={miss.graph} />
        </div>
      )}
      <Failure text={request.failure} />
      {!isOnlyOne && (
        <footer>
          <Button small icon="forward" busy={request.busy} onClick={next}>
            The other one
          </Button>
        </footer>
      )}
    </Frame>
  );
}

/** Through Web Audio, as a host's policy need not let a card load any media. */
function Play({ clip, loop }: { clip: string; loop: boolean }) {
  const request = useRequest();
  const [playing, setPlaying] = useState(false);
  const audio = useRef<AudioContext | undefined>(undefined);
  const letGo = useRef<() => void>(undefined);
  const stop = () => {
    letGo.current?.();
    void audio.current?.close();
    audio.current = undefined;
    setPlaying(false);
  };
  useEffect(() => stop, []);

  async function start() {
    letGo.current?.();
    letGo.current = holdAudio('playback');
    const context = (audio.current ??= new AudioContext());
    const buffer = await context.decodeAudioData(await readBytes(clip));
    if (audio.current !== context) return;
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    source.onended = stop;
    source.connect(context.destination);
    source.start();
    setPlaying(true);
  }

  return (
    <div class="stack-tight">
      <Button
        look="primary"
        icon={playing ? 'stop' : 'play'}
        busy={request.busy}
        onClick={playing ? stop : () => request.send(start)}
      >
        {playing ? 'Stop' : 'Play'}
      </Button>
      <Failure text={request.failure} />
    </div>
  );
}
