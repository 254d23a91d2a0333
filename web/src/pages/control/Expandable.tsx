import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../components/Icon';

interface Props {
  summary: ComponentChildren;
  /** Drawn only while open, as a list may hold megabytes. */
  detail: () => ComponentChildren;
}

export function Expandable({ summary, detail }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary class="entry">
          <Icon name="forward" />
          {summary}
        </summary>
        {open && <div class="expanded stack-tight">{detail()}</div>}
      </details>
    </li>
  );
}

/** A refusal's message, or JSON that was cut short, stays as it is. */
function indented(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

export function JsonText({ label, text }: { label: string; text: string }) {
  return (
    <>
      <p class="eyebrow">{label}</p>
      <pre class="json" role="group" aria-label={label} tabIndex={0}>
        <code>{indented(text)}</code>
      </pre>
    </>
  );
}
