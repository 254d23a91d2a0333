import { Tag } from '../../components/Notice';
import { recording } from '../../jam/recorder';
import type { Jam } from '../../jam/types';
import { timecode } from '../../jam/wording';
import { moment } from '../../text/times';
import { capitalised, joined, visible } from '../../text/words';

export const aboutJam = (jam: Jam) =>
  joined(
    jam.kind !== 'empty' && timecode(jam.duration),
    jam.kind === 'midi' && 'MIDI',
    capitalised(moment(jam.created_at)),
    !jam.simulated && visible(jam.made_by),
  );

export function JamTags({ jam }: { jam: Jam }) {
  const here = recording.value?.jamId === jam.jam_id;
  return (
    <>
      {jam.simulated && <Tag tone="caution">Synthesised</Tag>}
      {here && <Tag tone="bad">Recording</Tag>}
      {!here && jam.state === 'recording' && <Tag tone="bad">Open for recording</Tag>}
      {jam.state === 'expired' && <Tag>Expired</Tag>}
    </>
  );
}
