import { TextField } from '../../../components/Fields';

interface Props {
  hint?: string;
  required?: boolean;
  value: string;
  onChange: (value: string) => void;
}

export function PhraseField({ hint = 'All twelve words, in order.', ...field }: Props) {
  return <TextField label="Recovery phrase" place="phrase" hint={hint} {...field} />;
}
