import type { ComponentChildren } from 'preact';
import { Tag, type Tone } from '../components/Notice';

interface Props {
  eyebrow: string;
  tone?: Tone;
  title: string;
  /** The word for what is not real about it. */
  unreal?: 'Simulated' | 'Synthesised' | false;
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Frame({ eyebrow, tone = 'quiet', title, unreal, aside, children }: Props) {
  return (
    <div class="frame">
      <header>
        <div aria-live="polite">
          <p class="cluster">
            <span class={`eyebrow tone-${tone}`}>{eyebrow}</span>
            {unreal && <Tag tone="caution">{unreal}</Tag>}
          </p>
          <h1>{title}</h1>
        </div>
        {aside}
      </header>
      {children}
    </div>
  );
}
