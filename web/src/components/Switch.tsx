import './Switch.css';

interface Props {
  label: string;
  on: boolean;
  /** It moves only when `on` does, so it never shows a change that Kept hasn't made. */
  onChange: (on: boolean) => void;
}

export function Switch({ label, on, onChange }: Props) {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-label={label}
      aria-checked={on}
      onClick={() => onChange(!on)}
    >
      <span />
    </button>
  );
}
