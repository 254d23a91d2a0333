import { TextField } from '../../components/Fields';

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function MinutesField(props: Props) {
  return (
    <div class="editor-minutes">
      <TextField labelUnseen inputMode="numeric" maxLength={3} {...props} />
      <span class="small soft" aria-hidden="true">
        min
      </span>
    </div>
  );
}
