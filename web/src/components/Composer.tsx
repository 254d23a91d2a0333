import './Composer.css';
import type { RefObject } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './Button';

interface Props {
  label: string;
  placeholder: string;
  submitLabel: string;
  busy: boolean;
  value: string;
  /** For a page that puts the keyboard in the box. */
  box?: RefObject<HTMLTextAreaElement | null>;
  onChange: (value: string) => void;
  onSubmit: () => void;
}

/** A request in plain words. The box grows, so that a long one can be read whole on a phone. */
export function Composer(props: Props) {
  const { label, placeholder, submitLabel, busy, value, onChange, onSubmit } = props;
  const ownBox = useRef<HTMLTextAreaElement>(null);
  const box = props.box ?? ownBox;
  function submit(event: Event) {
    event.preventDefault();
    if (value.trim()) onSubmit();
    else box.current?.focus();
  }
  return (
    <form class="composer" onSubmit={submit}>
      <div data-words={value || placeholder}>
        <textarea
          ref={box}
          rows={1}
          aria-label={label}
          placeholder={placeholder}
          autocomplete="off"
          enterkeyhint="send"
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === 'Enter' && !event.isComposing) submit(event);
          }}
        />
      </div>
      <Button look="primary" busy={busy}>
        {submitLabel}
      </Button>
    </form>
  );
}
