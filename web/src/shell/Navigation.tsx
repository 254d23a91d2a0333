import './Navigation.css';
import { useState } from 'preact/hooks';
import { Dialog } from '../components/Dialog';
import { Icon } from '../components/Icon';
import { pageAt, type PageEntry, pages } from './pages';
import { route } from './router';

const TABS_ON_A_PHONE = 4;

const daily = pages.filter(({ group }) => group === 'daily');
const household = pages.filter(({ group }) => group === 'household');
const tabs = daily.slice(0, TABS_ON_A_PHONE);
const underMore = pages.filter((page) => !tabs.includes(page));

const isCurrent = (page: PageEntry) => pageAt(route.value.page) === page;

/** A rail with every page on a wide screen; tabs and More on a phone.  CSS shows one of them. */
export function Navigation() {
  const [moreOpen, setMoreOpen] = useState(false);
  const closeMore = () => setMoreOpen(false);
  return (
    <nav class="navigation" aria-label="Pages">
      <div class="nav-rail">
        <Links pages={daily} />
        <p class="eyebrow">Household</p>
        <Links pages={household} />
      </div>
      <div class="nav-tabs">
        {tabs.map((page) => (
          <Link key={page.path} page={page} />
        ))}
        <button
          type="button"
          class="nav-link"
          aria-haspopup="dialog"
          aria-current={underMore.some(isCurrent)}
          onClick={() => setMoreOpen(true)}
        >
          <Icon name="more" />
          More
        </button>
      </div>
      {moreOpen && (
        <Dialog title="More" onClose={closeMore}>
          <Links pages={underMore} onFollow={closeMore} />
        </Dialog>
      )}
    </nav>
  );
}

function Links({ pages, onFollow }: { pages: PageEntry[]; onFollow?: () => void }) {
  return (
    <ul class="nav-list">
      {pages.map((page) => (
        <li key={page.path}>
          <Link page={page} onFollow={onFollow} />
        </li>
      ))}
    </ul>
  );
}

function Link({ page, onFollow }: { page: PageEntry; onFollow?: () => void }) {
  const waiting = page.waiting?.value ?? 0;
  return (
    <a
      class="nav-link"
      href={`#/${page.path}`}
      aria-current={isCurrent(page) ? 'page' : undefined}
      aria-label={waiting > 0 ? `${page.label} ${String(waiting)} waiting` : undefined}
      onClick={onFollow}
    >
      <Icon name={page.icon} />
      {page.label} {waiting > 0 && <span class="nav-badge">{waiting}</span>}
    </a>
  );
}
