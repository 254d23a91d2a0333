import './Button.css';
import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon';

interface Props {
  children: ComponentChildren;
  look?: 'primary' | 'plain' | 'quiet' | 'danger';
  small?: boolean;
  icon?: IconName;
  /** The full name for a screen reader, where several buttons show the same words. */
  label?: string;
  busy?: boolean;
  unavailable?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
}

/** Never `disabled`, which would throw away the keyboard's place while a request is under way. */
export function Button({
  children,
  look = 'plain',
  small,
  icon,
  label,
  busy,
  unavailable,
  onClick,
}: Props) {
  const inert = Boolean(busy) || Boolean(unavailable);
  const shownIcon = busy ? 'spinner' : icon;
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={`button button-${look}${small ? ' button-small' : ''}`}
      aria-label={label}
      aria-disabled={inert}
      onClick={(event) => {
        if (inert) event.preventDefault();
        else onClick?.();
      }}
    >
      {shownIcon && <Icon name={shownIcon} />}
      {children}
    </button>
  );
}

export function IconButton({
  icon,
  label,
  onClick,
}: {
  icon: IconName;
  label: string;
  onClick: () => void;
}) {
  return (
    <button
      type="button"
      class="button button-icon"
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
