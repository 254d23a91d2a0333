import { Tag } from '../../components/Notice';
import { recording } from '../../jam/recorder';
import type { Jam } from '../../jam/types';
import { timecode } from '../../jam/wording';
import { day, moment } from '../../text/times';
import { capitalised, joined, visible } from '../../text/words';

/** The library isn't told as a jam grows, so it leaves out the length of one under way. */
export const aboutJam = (jam: Jam, withLength = true) =>
  joined(
    withLength && jam.kind !== 'empty' && timecode(jam.duration),
    jam.kind === 'midi' && 'MIDI',
    capitalised((jam.dated ? day : moment)(jam.created_at)),
    !jam.simulated && visible(jam.made_by),
  );

export function JamTags({ jam }: { jam: Jam }) {
  const here = recording.value?.jamId === jam.jam_id;
  return (
    <>
      {jam.simulated && <Tag tone="caution">Synthesised</Tag>}
      {here && <Tag tone="bad">Recording</Tag>}
      {!here && jam.state === 'recording' && (
        <Tag tone="bad">{jam.from_keyboard ? 'Under way' : 'Open for recording'}</Tag>
      )}
      {jam.expiring && <Tag tone="caution">Expires soon</Tag>}
      {jam.saved && <Tag tone="good">Kept for good</Tag>}
      {jam.state === 'deleted' && <Tag>Deleted</Tag>}
      {jam.state === 'expired' && <Tag>Expired</Tag>}
    </>
  );
}
