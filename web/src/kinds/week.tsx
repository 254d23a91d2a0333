import './recovery.css';
import type { Kind } from './kind';

export const weekChange: Kind = {
  icon: 'calendar',
  askAt: '#/week',
  headline: () => 'Update the week',
  preview: (facts) => (
    <ul class="week-changes">
      {facts.texts('changes').map((sentence) => (
        <li key={sentence} dir="auto">
          {sentence}
        </li>
      ))}
    </ul>
  ),
  evidence: () => null,
};
