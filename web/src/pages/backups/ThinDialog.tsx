import { useState } from 'preact/hooks';
import { FormDialog } from '../../components/Dialog';
import { NumberField } from '../../components/Fields';
import { useRequest } from '../../kept/use-request';
import { visible } from '../../text/words';
import { type Source, thin } from './tasks';

const USUAL_DAYS = 30;

interface Props {
  source: Source;
  keepDays?: number;
  onClose: () => void;
}

export function ThinDialog({ source, keepDays = USUAL_DAYS, onClose }: Props) {
  const [days, setDays] = useState<number | undefined>(keepDays);
  const request = useRequest();
  return (
    <FormDialog
      title={`Thin the old versions of ${visible(source.name)}`}
      request={request}
      submitLabel="Preview"
      onSubmit={() => thin(source, days)}
      onClose={onClose}
    >
      <p class="soft">
        Kept holds on to every version of a file, which slowly fills a disk. Thinning keeps fewer of
        the old ones. The preview says exactly which stay.
      </p>
      <NumberField
        label="Days to keep every version"
        place="keep_days"
        required
        value={days}
        onChange={setDays}
      />
    </FormDialog>
  );
}
