import { Button } from '../../components/Button';
import { play, playback, stopPlaying } from '../../jam/player';
import type { Span } from '../../jam/types';

interface Props {
  jamId: string;
  span: Span;
  /** What it plays, for a screen reader. */
  of: string;
  /** Shown in place of "Hear". */
  words?: string;
}

/** Becomes Stop while its own stretch plays, which shows which of many rows that is. */
export function HearButton({ jamId, span: { from, to }, of, words }: Props) {
  const now = playback.value;
  const playing = now?.jamId === jamId && now.from === from && now.to === to;
  const verb = playing ? 'Stop' : 'Hear';
  return (
    <Button
      small
      look={words ? 'plain' : 'quiet'}
      icon={playing ? 'stop' : 'play'}
      label={`${verb}: ${of}`}
      onClick={playing ? stopPlaying : () => play(jamId, { from, to })}
    >
      {words ?? verb}
    </Button>
  );
}
