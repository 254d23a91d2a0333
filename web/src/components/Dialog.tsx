import './Dialog.css';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Request } from '../kept/use-request';
import { Button, IconButton } from './Button';
import { Form } from './Form';
import { Failure } from './Notice';

interface Props {
  title: string;
  children: ComponentChildren;
  onClose: () => void;
}

/** Open for as long as it is rendered. The browser traps focus and closes it on Escape. */
export function Dialog({ title, children, onClose }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => {
      // The page is inert until the dialog has left it.
      queueMicrotask(() => {
        if (opener instanceof HTMLElement) opener.focus();
      });
    };
  }, []);

  return (
    <dialog ref={element} class="dialog" aria-labelledby={titleId} onClose={onClose}>
      <div class="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
      </div>
      <IconButton icon="cross" label="Close" onClick={onClose} />
    </dialog>
  );
}

/** Ends a dialog that only shows something. */
export function DoneButton({ onClick }: { onClick: () => void }) {
  return (
    <div class="dialog-buttons">
      <Button look="primary" onClick={onClick}>
        Done
      </Button>
    </div>
  );
}

interface FormProps extends Props {
  request: Request;
  submitLabel: string;
  /** In place of Cancel, once part of the work is done and closing would not take it back. */
  closeLabel?: string;
  danger?: boolean;
  /** A button of the form's own, before Cancel. */
  extra?: ComponentChildren;
  onSubmit: () => Promise<unknown>;
}

/** A dialog with one request to make. It stays open, showing why, if that fails. */
export function FormDialog({
  title,
  children,
  request,
  submitLabel,
  closeLabel = 'Cancel',
  danger,
  extra,
  onSubmit,
  onClose,
}: FormProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="stack" request={request} onSubmit={() => request.send(onSubmit)}>
        {children}
        <Failure text={request.failure} />
        <div class="dialog-buttons">
          {extra}
          <Button onClick={onClose}>{closeLabel}</Button>
          <Button look={danger ? 'danger' : 'primary'} busy={request.busy}>
            {submitLabel}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
