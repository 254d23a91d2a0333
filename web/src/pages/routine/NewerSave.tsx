import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import type { Week } from '../../kept/departure-types';
import { type FormProps, formToEdit } from './form';

/** The routine was saved by someone else while this form was open. A person says which stands. */
export function NewerSave({
  form,
  onChange,
  week,
  onEnd,
}: FormProps & { week: Week; onEnd: () => void }) {
  const newer = week.routines.find(({ name }) => name === (form.replaces ?? form.name));
  return (
    <Notice tone="caution" role="alert">
      <p>
        <strong>This routine was changed after you opened it,</strong> so yours wasn't saved.
        Loading the newer one drops what you've typed here.
      </p>
      <div class="cluster">
        <Button small onClick={() => (newer ? onChange(formToEdit(newer, week)) : onEnd())}>
          Load the newer one
        </Button>
        <Button small look="quiet" onClick={() => onChange({ ...form, version: week.version })}>
          Carry on with mine
        </Button>
      </div>
    </Notice>
  );
}
