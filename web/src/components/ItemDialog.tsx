import type { ComponentChildren } from 'preact';
import { useRequest } from '../kept/use-request';
import { FormDialog } from './Dialog';
import { type Draft, useDraft } from './use-draft';

interface Props<Item extends object> {
  title: string;
  submitLabel?: string;
  initial: Partial<Item>;
  fields: (draft: Draft<Item>) => ComponentChildren;
  save: (item: Item) => Promise<unknown>;
  onClose: () => void;
}

/** A form for one item, which closes once the item is saved. */
export function ItemDialog<Item extends object>({
  title,
  submitLabel = 'Save',
  initial,
  fields,
  save,
  onClose,
}: Props<Item>) {
  const draft = useDraft<Item>(initial);
  return (
    <FormDialog
      title={title}
      request={useRequest()}
      submitLabel={submitLabel}
      onSubmit={() => save(draft.item).then(onClose)}
      onClose={onClose}
    >
      {fields(draft)}
    </FormDialog>
  );
}
