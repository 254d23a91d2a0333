import { useState } from 'preact/hooks';
import { useRequest } from '../../kept/use-request';
import type { VoiceSettings } from '../../kept/voice-api';

export interface PartProps {
  saved: VoiceSettings;
  save: (changes: Partial<VoiceSettings>) => Promise<void>;
}

/** A form over saved values. What is typed stays until Kept has taken it. */
export function useEdits<Fields extends object>(
  saved: Fields,
  save: (edits: Partial<Fields>) => Promise<void>,
) {
  const [edits, setEdits] = useState<Partial<Fields>>({});
  const [hasSaved, setHasSaved] = useState(false);
  const request = useRequest();
  const shown = { ...saved, ...edits };
  return {
    request,
    shown,
    isSaved: hasSaved && !request.busy && !request.refusal && Object.keys(edits).length === 0,
    field: <Key extends keyof Fields>(key: Key) => ({
      place: String(key),
      value: shown[key] as Fields[Key],
      onChange: (value: Fields[Key]) => setEdits((now) => ({ ...now, [key]: value })),
    }),
    submit: () =>
      request.send(async () => {
        await save(edits);
        setEdits((now) => (now === edits ? {} : now));
        setHasSaved(true);
      }),
  };
}
