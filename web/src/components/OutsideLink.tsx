import { Icon, type IconName } from './Icon';

const icons: Partial<Record<string, IconName>> = {
  'sms:': 'ask',
  'tel:': 'phone',
  'http:': 'link',
  'https:': 'link',
};

function schemeOf(href: string): string {
  try {
    return new URL(href).protocol;
  } catch {
    return '';
  }
}

/** Opens the person's own messages, phone or browser. Any other kind of address isn't shown. */
export function OutsideLink({ href, children }: { href?: string; children: string }) {
  const scheme = schemeOf(href ?? '');
  const icon = icons[scheme];
  if (!icon) return null;
  return (
    <a
      class="button button-primary button-small"
      href={href}
      target={icon === 'link' ? '_blank' : undefined}
      rel="noopener noreferrer"
    >
      <Icon name={icon} />
      {children}
    </a>
  );
}
