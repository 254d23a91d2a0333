import './ChangeDock.css';
import type { ComponentChildren } from 'preact';
import { Button, IconButton } from '../components/Button';

/** Ends a page, and keeps a Change in view. It is there while empty, so that one is read aloud. */
export function JustChanged({ children }: { children: ComponentChildren }) {
  return (
    <div class="change-dock" role="status" aria-label="What just changed">
      {children}
    </div>
  );
}

interface Props {
  children: ComponentChildren;
  failed: boolean;
  busy?: boolean;
  onUndo?: () => void;
  onDismiss: () => void;
}

export function Change({ children, failed, busy, onUndo, onDismiss }: Props) {
  return (
    <div class={failed ? 'change change-failed' : 'change'}>
      <p>{children}</p>
      {onUndo && (
        <Button small icon="undo" busy={busy} onClick={onUndo}>
          Undo
        </Button>
      )}
      <IconButton icon="cross" label="Dismiss" onClick={onDismiss} />
    </div>
  );
}
