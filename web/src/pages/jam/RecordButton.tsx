import { useState } from 'preact/hooks';
import { Button } from '../../components/Button';
import { FormDialog } from '../../components/Dialog';
import { Choice } from '../../components/Fields';
import { type InputKind, whyUnavailable } from '../../jam/input';
import { jamAddress } from '../../jam/library';
import { record, recording, usualInput } from '../../jam/recorder';
import { call } from '../../kept/tools';
import { useRequest } from '../../kept/use-request';
import { Consent } from './Consent';

const INPUTS: { kind: InputKind; label: string; hint: string }[] = [
  { kind: 'microphone', label: 'Microphone', hint: 'Everything in the room, talk included.' },
  { kind: 'keyboard', label: 'MIDI keyboard', hint: 'Notes and pedal only, with no sound.' },
];

/** Starts a new jam, or with `jamId`, plays into one that was started elsewhere. */
export function RecordButton({ jamId }: { jamId?: string }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        look="primary"
        icon="microphone"
        unavailable={Boolean(recording.value)}
        onClick={() => setAsking(true)}
      >
        {jamId ? 'Record here' : 'Start a jam'}
      </Button>
      {asking && <RecordDialog jamId={jamId} onClose={() => setAsking(false)} />}
    </>
  );
}

function RecordDialog({ jamId, onClose }: { jamId?: string; onClose: () => void }) {
  const request = useRequest();
  const [kind, setKind] = useState(usualInput);
  const openJam = async () => jamId ?? (await call('start_session', { consent: true })).jam_id;
  return (
    <FormDialog
      title="May Kept record this?"
      request={request}
      submitLabel="Agree and record"
      onSubmit={async () => {
        location.hash = jamAddress(await record(kind, openJam));
        onClose();
      }}
      onClose={onClose}
    >
      <fieldset class="field">
        <legend>Listen to</legend>
        {INPUTS.map((input) => (
          <Choice
            key={input.kind}
            group="jam-input"
            label={input.label}
            hint={whyUnavailable(input.kind) ?? input.hint}
            disabled={Boolean(whyUnavailable(input.kind))}
            checked={input.kind === kind}
            onChange={() => setKind(input.kind)}
          />
        ))}
      </fieldset>
      <Consent of={kind === 'keyboard' ? 'notes' : 'sound'} />
      <p class="small soft">
        A red light shows while Kept listens. It stops by itself after 10 silent minutes.
      </p>
    </FormDialog>
  );
}
