import { recall, remember } from '../kept/storage';

type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light');

export function currentTheme(): Theme {
  const chosen = recall('theme');
  return chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
}

export function applyTheme(theme = currentTheme()): void {
  document.documentElement.dataset.theme = theme;
}

/** Choosing what the system already has means "follow the system" again. */
export function chooseTheme(theme: Theme): void {
  remember('theme', theme === systemTheme() ? undefined : theme);
  applyTheme(theme);
}

/** Calls back when the system's setting changes, or another tab chooses. */
export function onThemeChange(changed: (theme: Theme) => void): void {
  const report = () => {
    changed(currentTheme());
  };
  systemIsDark.addEventListener('change', report);
  addEventListener('storage', report);
}
