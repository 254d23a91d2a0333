import './Disclosure.css';
import type { ComponentChildren } from 'preact';
import { Icon } from './Icon';

/** Detail that most people won't want, one tap further in. */
export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: ComponentChildren;
  /** How it begins. */
  open?: boolean;
  children: ComponentChildren;
}) {
  return (
    <details class="disclosure" open={open}>
      <summary>
        <Icon name="forward" />
        {summary}
      </summary>
      <div class="stack-tight">{children}</div>
    </details>
  );
}
