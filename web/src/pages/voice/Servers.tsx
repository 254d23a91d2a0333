import { useState } from 'preact/hooks';
import { TextField } from '../../components/Fields';
import { Form } from '../../components/Form';
import { Section } from '../../components/Page';
import { Refused } from '../../kept/failures';
import { type Servers as Typed, testServers, type Trials } from '../../kept/voice-api';
import { TestButton } from '../connections/TestButton';
import { TrialResult } from '../connections/TrialResult';
import { type PartProps, useEdits } from './part';
import { SaveRow } from './SaveRow';

export function Servers({ saved, save }: PartProps) {
  const { request, shown, isSaved, field, submit } = useEdits<Typed>(saved, save);
  const { recogniser, speaker, voice } = shown;
  const [tested, setTested] = useState<Trials & { typed: Typed }>();

  async function test() {
    setTested(undefined);
    if (!(recogniser + speaker).trim())
      throw new Refused('Give the address of a recogniser or a speaker to test.');
    const typed = { recogniser, speaker, voice };
    setTested({ typed, ...(await testServers(typed)) });
  }

  const heard = tested?.typed.recogniser === recogniser ? tested.recogniser : undefined;
  const spoke = tested?.typed.speaker === speaker ? tested.speaker : undefined;
  return (
    <Section
      title="Listening and speaking at home"
      lead="With Wyoming servers of your own, such as Whisper and Piper, any browser's microphone works and no sound leaves the house."
    >
      <Form request={request} class="card padded stack" onSubmit={submit}>
        <TextField
          label="Recogniser"
          inputMode="url"
          placeholder="127.0.0.1:10300"
          hint="Turns speech into text. While this is empty the browser does, and may send the sound to its maker."
          {...field('recogniser')}
        />
        {heard && <TrialResult trial={heard} />}
        <TextField
          label="Speaker"
          inputMode="url"
          placeholder="127.0.0.1:10200"
          hint="Reads replies aloud. While this is empty the browser does."
          {...field('speaker')}
        />
        {spoke && tested?.typed.voice === voice && <TrialResult trial={spoke} />}
        <TextField
          label="Voice"
          hint="Leave it empty for the speaker's own. After a test, its voices are suggested here."
          suggestions={spoke?.voices}
          {...field('voice')}
        />
        <SaveRow request={request} isSaved={isSaved}>
          <TestButton request={request} test={test} />
        </SaveRow>
      </Form>
    </Section>
  );
}
