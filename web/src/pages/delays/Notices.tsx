import { Section } from '../../components/Page';
import type { Context } from '../../kept/recovery-types';
import { clockNear } from '../../text/times';

export function Notices({ context: { notices, date } }: { context: Context }) {
  if (notices.length === 0) return null;
  return (
    <Section title="Alerts from Kept">
      <ul class="rows card">
        {notices.map(({ told_at: at, text }) => (
          <li key={at + text} class="alert-row small">
            <p class="soft">{clockNear(at, date)}</p>
            <p>{text}</p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
