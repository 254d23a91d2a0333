import { useState } from 'preact/hooks';
import { FormDialog } from '../../../components/Dialog';
import { type Option, RadioField } from '../../../components/Fields';
import type { Backup } from '../../../kept/types';
import { useRequest } from '../../../kept/use-request';
import { visible } from '../../../text/words';
import { restore } from '../tasks';

type Manner = 'beside' | 'replace';

const MANNERS: Option<Manner>[] = [
  { value: 'beside', label: 'Keep both', hint: 'The restored one goes beside it.' },
  {
    value: 'replace',
    label: 'Replace it',
    hint: 'The one that is there now is moved to a folder of its own, not deleted.',
  },
];

interface Props {
  backup: Backup;
  run: number;
  what: string;
  /** Without them, all that the run held. */
  picks?: string[];
  onClose: () => void;
}

export function RestoreDialog({ backup, run, what, picks, onClose }: Props) {
  const [manner, setManner] = useState<Manner>('beside');
  const request = useRequest();
  return (
    <FormDialog
      title={`Restore ${visible(what)}`}
      request={request}
      submitLabel="Preview"
      onSubmit={() => restore(backup, what, { run, picks, replace: manner === 'replace' })}
      onClose={onClose}
    >
      <RadioField
        label="Where a different file is already there"
        options={MANNERS}
        value={manner}
        onChange={setManner}
      />
    </FormDialog>
  );
}
