import './Notice.css';
import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon';

export type Tone = 'good' | 'caution' | 'bad' | 'quiet';

const icons: Record<Tone, IconName> = {
  good: 'check',
  caution: 'alert',
  bad: 'alert',
  quiet: 'info',
};

interface Props {
  tone: Tone;
  children: ComponentChildren;
  icon?: IconName;
  role?: 'alert' | 'status';
}

export function Notice({ tone, children, icon = icons[tone], role }: Props) {
  return (
    <div class={`notice tone-${tone}`} role={role}>
      <Icon name={icon} />
      <div class="stack-tight">{children}</div>
    </div>
  );
}

/** Why a request failed, next to the control that made it. */
export function Failure({ text }: { text: string | undefined }) {
  return text ? (
    <Notice tone="bad" role="alert">
      <p>{text}</p>
    </Notice>
  ) : null;
}

export function Tag({ tone = 'quiet', children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`tag tone-${tone}`}>{children}</span>;
}
