import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useRequest } from '../kept/use-request';
import { Button } from './Button';
import { FormDialog } from './Dialog';

interface Props {
  verb: string;
  subject: string;
  /** For a screen reader, where the subject doesn't tell the buttons apart. */
  label?: string;
  /** What will happen, and what won't. */
  children: ComponentChildren;
  remove: () => Promise<unknown>;
}

/** Asks first, for a removal that takes some trouble to reverse. */
export function RemoveButton(props: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        small
        look="quiet"
        label={props.label ?? `${props.verb} ${props.subject}`}
        onClick={() => setAsking(true)}
      >
        {props.verb}
      </Button>
      {asking && <Confirmation {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

function Confirmation({
  verb,
  subject,
  children,
  remove,
  onClose,
}: Props & { onClose: () => void }) {
  const request = useRequest();
  return (
    <FormDialog
      title={`${verb} ${subject}?`}
      request={request}
      submitLabel={verb}
      danger
      onSubmit={() => remove().then(onClose)}
      onClose={onClose}
    >
      <div class="soft">{children}</div>
    </FormDialog>
  );
}
