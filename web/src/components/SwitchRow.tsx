import type { ComponentProps } from 'preact';
import { Switch } from './Switch';

/** One of Rows: a setting that is on or off. */
export function SwitchRow({ hint, ...props }: ComponentProps<typeof Switch> & { hint?: string }) {
  return (
    <li class="switch-row">
      <div>
        <p>{props.label}</p>
        {hint && <p class="small soft">{hint}</p>}
      </div>
      <Switch {...props} />
    </li>
  );
}
