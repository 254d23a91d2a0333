import './Navigation.css';
import { useState } from 'preact/hooks';
import { Dialog } from '../components/Dialog';
import { Icon } from '../components/Icon';
import { TalkButton } from '../talk/TalkButton';
import { currentPage, mayOpen, type PageEntry, pages } from './pages';
import { siblingsOf } from './Siblings';

const TABS_ON_A_PHONE = 3;

function isCurrent(page: PageEntry): boolean {
  const current = currentPage();
  if (!current || current.icon) return page === current;
  return page.path === (siblingsOf(current.path)[0]?.path ?? 'settings');
}

/** A rail with every page on a wide screen; tabs and More on a phone. CSS shows one of them. */
export function Navigation() {
  const listed = pages.filter((page) => page.icon && mayOpen(page));
  const tabs = listed.slice(0, TABS_ON_A_PHONE).map((page) => <Link key={page.path} page={page} />);
  const others = listed.slice(TABS_ON_A_PHONE);
  const middle = Math.ceil(tabs.length / 2);
  return (
    <nav class="navigation" aria-label="Pages">
      <div class="nav-rail">
        <TalkButton />
        <Links pages={listed} />
      </div>
      <div class="nav-tabs">
        {tabs.slice(0, middle)}
        <TalkButton />
        {tabs.slice(middle)}
        {others.length > 0 && <More pages={others} />}
      </div>
    </nav>
  );
}

function More({ pages }: { pages: PageEntry[] }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const waiting = pages.reduce((sum, page) => sum + (page.waiting?.value ?? 0), 0);
  return (
    <>
      <button
        type="button"
        class="nav-link"
        aria-haspopup="dialog"
        aria-current={pages.some(isCurrent)}
        aria-label={waiting > 0 ? `More ${String(waiting)} waiting` : undefined}
        onClick={() => setOpen(true)}
      >
        <Icon name="more" />
        More {waiting > 0 && <span class="nav-badge">{waiting}</span>}
      </button>
      {open && (
        <Dialog title="More" onClose={close}>
          <Links pages={pages} onFollow={close} />
        </Dialog>
      )}
    </>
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
      {page.icon && <Icon name={page.icon} />}
      {page.label} {waiting > 0 && <span class="nav-badge">{waiting}</span>}
    </a>
  );
}
