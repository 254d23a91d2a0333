import './LinkRow.css';
import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon';
import type { Tone } from './Notice';

interface Props {
  href: string;
  icon: IconName;
  title: string;
  detail?: string;
  /** A word or two above the title. */
  eyebrow?: string;
  tone?: Tone;
  /** Buttons, under the link. */
  children?: ComponentChildren;
}

/** One of Rows, which leads somewhere. */
export function LinkRow({ href, icon, title, detail, eyebrow, tone = 'quiet', children }: Props) {
  return (
    <li class={`link-row tone-${tone}`}>
      <a href={href}>
        <span class="row-icon">
          <Icon name={icon} />
        </span>
        <span>
          {eyebrow && <span class="eyebrow">{eyebrow} </span>}
          <strong>{title} </strong>
          {detail && <span class="small soft">{detail}</span>}
        </span>
        <Icon name="forward" />
      </a>
      {children && <div class="link-row-buttons">{children}</div>}
    </li>
  );
}
