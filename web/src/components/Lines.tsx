import './Lines.css';
import { Name } from './Name';

/** A label and its value. A line with no value is left out. */
export type Line = [label: string, value: string | undefined];

/** Facts set out as on a till receipt. `code` is for text that is compared, not read. */
export function Lines({ lines, code }: { lines: Line[]; code?: boolean }) {
  const shown = lines.flatMap(([label, value]) => (value ? [{ label, value }] : []));
  if (shown.length === 0) return null;
  return (
    <dl class={code ? 'lines lines-code' : 'lines'}>
      {shown.map(({ label, value }) => (
        <div key={label}>
          <dt>
            <Name text={label} />
          </dt>
          <dd>
            <Name text={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
