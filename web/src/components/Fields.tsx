import './Fields.css';
import type { InputHTMLAttributes } from 'preact';
import { useId } from 'preact/hooks';

type InputProps = Pick<
  InputHTMLAttributes,
  'required' | 'placeholder' | 'pattern' | 'inputMode' | 'maxLength' | 'title'
>;

interface TextProps extends InputProps {
  label: string;
  /** For a row of fields whose meaning is plain to the eye. */
  labelUnseen?: boolean;
  hint?: string;
  type?: 'text' | 'time' | 'date';
  value: string;
  onChange: (value: string) => void;
}

export function TextField({
  label,
  labelUnseen,
  hint,
  type = 'text',
  value,
  onChange,
  ...input
}: TextProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={labelUnseen ? 'unseen' : undefined}>
        {label}
      </label>
      <input
        {...input}
        id={id}
        class="input"
        type={type as 'text'}
        autocomplete="off"
        spellcheck={false}
        aria-describedby={hint && `${id}-hint`}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {hint && (
        <p id={`${id}-hint`} class="small soft">
          {hint}
        </p>
      )}
    </div>
  );
}

export interface Option<Value> {
  value: Value;
  label: string;
  hint?: string;
}

interface PickProps<Value> {
  label: string;
  options: Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

export function SelectField({ label, options, value, onChange }: PickProps<string>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        class="input"
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function RadioField<Value extends string>({
  label,
  options,
  value,
  onChange,
}: PickProps<Value>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {options.map((option) => (
        <Choice
          key={option.value}
          group={group}
          label={option.label}
          hint={option.hint}
          checked={option.value === value}
          onChange={() => onChange(option.value)}
        />
      ))}
    </fieldset>
  );
}

interface ChoiceProps {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  /** Makes it one of a set of radio buttons rather than a tick box. */
  group?: string;
  onChange: (checked: boolean) => void;
}

export function Choice({ label, hint, checked, disabled, group, onChange }: ChoiceProps) {
  const kind = group ? ({ type: 'radio', name: group } as const) : ({ type: 'checkbox' } as const);
  return (
    <label class="choice">
      <input
        {...kind}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label}
        {hint && <span class="choice-hint small soft">{hint}</span>}
      </span>
    </label>
  );
}
