// Pages that share one entry in the navigation, which is named after the first.
import '../components/Tabs.css';
import { role } from '../kept/household';
import { route } from './router';

const FAMILIES = [
  [
    { path: 'week', label: 'The week ahead' },
    { path: 'delays', label: 'Delays' },
  ],
  [
    { path: 'review', label: 'Waiting' },
    { path: 'receipts', label: 'Receipts' },
  ],
];

export const siblingsOf = (page: string) =>
  FAMILIES.find((family) => family.some(({ path }) => path === page)) ?? [];

export function Siblings() {
  const { page } = route.value;
  if (role.value !== 'adult') return null;
  return (
    <nav class="tabs" aria-label="Related">
      {siblingsOf(page).map(({ path, label }) => (
        <a key={path} href={`#/${path}`} aria-current={path === page ? 'page' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
