import './Rows.css';
import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon';
import { Name } from './Name';

/** A card of like things: folders, people, tokens. */
export function Rows({ empty, children }: { empty?: string; children: ComponentChildren[] }) {
  return children.length > 0 ? (
    <ul class="rows card">{children}</ul>
  ) : (
    <p class="rows-empty small soft">{empty}</p>
  );
}

interface RowProps {
  icon: IconName;
  title: string;
  tags?: ComponentChildren;
  detail?: ComponentChildren;
  /** Its buttons. */
  children?: ComponentChildren;
}

export function Row({ icon, title, tags, detail, children }: RowProps) {
  return (
    <li class="row">
      <div class="row-subject">
        <span class="row-icon">
          <Icon name={icon} />
        </span>
        <div>
          <div class="row-title">
            <strong>
              <Name text={title} />
            </strong>
            {tags}
          </div>
          {detail && <div class="small soft">{detail}</div>}
        </div>
      </div>
      {children && <div class="row-buttons">{children}</div>}
    </li>
  );
}
