import './Copyable.css';
import { useRef, useState } from 'preact/hooks';
import { Button } from './Button';

/** Text meant to be pasted somewhere else: a command, a token, a link. */
export function Copyable({ what, text }: { what: string; text: string }) {
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState<'Copied' | 'Selected'>();

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      // A page served over plain HTTP on the home network has no clipboard.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setOutcome('Selected');
    }
  }

  return (
    <div class="copyable" role="group" aria-label={what}>
      <code ref={code}>{text}</code>
      <Button
        small
        look="quiet"
        icon={outcome === 'Copied' ? 'check' : 'copy'}
        onClick={() => void copy()}
      >
        <span aria-live="polite">{outcome ?? 'Copy'}</span>
      </Button>
    </div>
  );
}
