import { FormDialog } from '../../components/Dialog';
import { TextField } from '../../components/Fields';
import { useDraft } from '../../components/use-draft';
import { useRequest } from '../../kept/use-request';
import { forget, teach, type Wording, type Wordings } from '../../kept/voice-api';

interface Props {
  /** The sentence that wasn't understood, if it starts from one. */
  missed?: string;
  onTaught: (wordings: Wordings) => void;
  onClose: () => void;
}

export function TeachDialog({ missed, onTaught, onClose }: Props) {
  const { item, text } = useDraft<Wording>({ said: missed });
  const request = useRequest();

  async function submit() {
    const wordings = await teach(item);
    // Kept drops a miss that was taught whole, but not one that was cut down to a nickname.
    const left = wordings.missed.find((miss) => miss.text === missed);
    onTaught(left ? await forget(left.text).catch(() => wordings) : wordings);
    onClose();
  }

  return (
    <FormDialog
      title="Teach a wording"
      request={request}
      submitLabel="Teach"
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        required
        label="When we say"
        hint={
          missed
            ? 'Keep the whole sentence, or cut it down to the nickname.'
            : 'A nickname, such as “Bubs”, or a whole saying.'
        }
        {...text('said')}
      />
      <TextField
        required
        label="It means"
        hint="A name, such as “Leo”, or a sentence that Kept understands, such as “we have left”."
        {...text('means')}
      />
    </FormDialog>
  );
}
