import './Chips.css';
import type { Option } from './Fields';
import { RefusalAt } from './Refusal';

interface Props<Value> {
  label: string;
  place?: string;
  options: Option<Value>[];
  values: Value[];
  /** Keeps them on one line, at equal widths. */
  even?: boolean;
  onChange: (values: Value[]) => void;
}

/** Tick boxes that are short enough to sit side by side. Values that aren't options are kept. */
export function Chips<Value extends string>({
  label,
  place,
  options,
  values,
  even,
  onChange,
}: Props<Value>) {
  if (options.length === 0) return null;
  const toggled = (value: Value) =>
    values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class={even ? 'chips chips-even' : 'chips'}>
        {options.map((option) => (
          <label key={option.value} class="chip">
            <input
              type="checkbox"
              checked={values.includes(option.value)}
              onChange={() => onChange(toggled(option.value))}
            />
            <span>{option.label}</span>
          </label>
        ))}
      </div>
      <RefusalAt place={place} />
    </fieldset>
  );
}
