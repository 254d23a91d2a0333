import './Disclosure.css';
import type { ComponentChildren } from 'preact';
import { Icon } from './Icon';

/** Detail that most people won't want, one tap further in. */
export function Disclosure({
  summary,
  children,
}: {
  summary: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <details class="disclosure">
      <summary>
        <Icon name="forward" />
        {summary}
      </summary>
      <div class="stack-tight">{children}</div>
    </details>
  );
}
