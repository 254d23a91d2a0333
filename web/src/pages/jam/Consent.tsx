import { library } from '../../jam/library';
import { count } from '../../text/quantities';

/** What a person agrees to by storing a recording. */
export function Consent({ of }: { of: 'sound' | 'notes' | 'either' }) {
  const days = library.data.value?.retention_days ?? 0;
  return (
    <ul class="points small soft">
      <li>It's stored on the computer that runs Kept, where this household can hear it.</li>
      <li>
        {days > 0 && of !== 'notes'
          ? `Sound is removed after ${count(days, 'day')}, apart from what you keep.`
          : 'It stays until someone deletes it.'}{' '}
        {days > 0 && of === 'either' && 'MIDI stays. '}
        You can delete it at any time.
      </li>
      <li>Check that anyone else who can be heard agrees too.</li>
    </ul>
  );
}
