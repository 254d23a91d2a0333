import { signal } from '@preact/signals';
import { IconButton } from '../components/Button';
import { chooseTheme, currentTheme, onThemeChange } from '../design/theme-choice';

const theme = signal(currentTheme());
onThemeChange((changed) => (theme.value = changed));

export function ThemeToggle() {
  const other = theme.value === 'dark' ? 'light' : 'dark';
  const toggle = () => {
    chooseTheme(other);
    theme.value = other;
  };
  return (
    <IconButton
      icon={other === 'dark' ? 'moon' : 'sun'}
      label={`Switch to ${other} theme`}
      onClick={toggle}
    />
  );
}
