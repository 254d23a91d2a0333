// A script of its own, run before the first paint, so the page never flashes in the wrong theme.
import { applyTheme, onThemeChange } from './design/theme-choice';

applyTheme();
onThemeChange(applyTheme);
