// Preferences and unsaved typing, never secrets. A browser that blocks storage just forgets them.

type Key =
  | 'theme'
  | 'muted'
  | 'has-listened'
  | 'last-heard'
  | 'jam-input'
  | 'return-to'
  | 'restored'
  | 'photo-folder'
  | 'setup-skipped'
  | 'routine'
  | 'demo-routine';

export function recall(key: Key): string | undefined {
  try {
    return localStorage.getItem(`kept.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: Key, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`kept.${key}`);
    else localStorage.setItem(`kept.${key}`, value);
  } catch {
    // The preference lasts until the page closes.
  }
}
