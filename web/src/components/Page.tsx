import './Page.css';
import type { ComponentChildren } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import { connectionState } from '../kept/connection';
import type { Live } from '../kept/live';
import { Button } from './Button';
import { Icon, type IconName } from './Icon';
import { Failure } from './Notice';

interface PageProps {
  title: string;
  /** Shown in place of the title, which still names the tab. */
  heading?: string;
  lead?: string;
  back?: { href: string; label: string };
  action?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}

export function Page({ title, heading = title, lead, back, action, wide, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Kept`;
  }, [title]);
  return (
    <div class={wide ? 'page page-wide' : 'page'}>
      <header class="heading">
        <div class="stack-tight">
          {back && (
            <a class="back-link" href={back.href}>
              <Icon name="back" />
              {back.label}
            </a>
          )}
          <h1>{heading}</h1>
          {lead && <p class="soft">{lead}</p>}
        </div>
        {action}
      </header>
      {children}
    </div>
  );
}

interface SectionProps {
  title: string;
  lead?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, lead, action, children }: SectionProps) {
  const titleId = useId();
  return (
    <section class="section" aria-labelledby={titleId}>
      <div class="section-heading">
        <h2 id={titleId}>{title}</h2>
        {action}
        {lead && <p class="small soft">{lead}</p>}
      </div>
      {children}
    </section>
  );
}

export function Empty({
  icon,
  title,
  children,
}: {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}) {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Stands in for a Live that has no data yet, saying why. */
export function Pending({ live }: { live: Pick<Live<unknown>, 'refusal' | 'reload'> }) {
  if (live.refusal.value) {
    return (
      <div class="stack-tight">
        <Failure text={live.refusal.value} />
        <div>
          <Button small icon="repeat" onClick={live.reload}>
            Try again
          </Button>
        </div>
      </div>
    );
  }
  return (
    <p class="pending small soft" role="status">
      {connectionState.value === 'unreachable' ? 'This will load when Kept is back.' : 'Loading…'}
    </p>
  );
}
