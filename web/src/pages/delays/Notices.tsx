import { Section } from '../../components/Page';
import type { Context } from '../../kept/recovery-types';

export function Notices({ context: { notices } }: { context: Context }) {
  if (notices.length === 0) return null;
  return (
    <Section title="Alerts from Kept">
      <ul class="rows card">
        {notices.map(({ at, text }) => (
          <li key={at + text} class="alert-row small">
            <p class="soft">{at}</p>
            <p>{text}</p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
