import './Shell.css';
import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { Brand } from '../components/Brand';
import { Empty, Page } from '../components/Page';
import { JamDock, KeyboardSign } from '../jam';
import { You } from '../pages/access/You';
import { TalkPanel } from '../talk/TalkPanel';
import { ConnectionBanner, ConnectionIndicator } from './Connection';
import { Navigation } from './Navigation';
import { Notices } from './Notices';
import { currentPage, mayOpen, mayOpenItem } from './pages';
import { route } from './router';
import { ThemeToggle } from './ThemeToggle';

export function Shell() {
  const { page, item } = route.value;
  const address = `${page}/${item ?? ''}`;
  const entry = currentPage();
  const View =
    entry && !(item ? mayOpenItem : mayOpen)(entry) ? ForGrownUps : (entry?.view ?? NotFound);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(address);

  // No page loads, so the keyboard and the screen reader have to be taken to the new one.
  useLayoutEffect(() => {
    if (shown.current === address) return;
    shown.current = address;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [address]);

  return (
    <div class="shell">
      <header class="rail">
        <button
          type="button"
          class="skip button button-primary"
          onClick={() => main.current?.focus()}
        >
          Skip to the page
        </button>
        <Brand />
        <Navigation />
        <div class="rail-status">
          <ConnectionIndicator />
          <ThemeToggle />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <KeyboardSign />
        <Notices />
        <ConnectionBanner />
        <Contained key={address}>
          <View item={item} />
        </Contained>
        <JamDock />
      </main>
      <TalkPanel />
    </div>
  );
}

/** A page that can't be drawn, say a mangled receipt, must not take the navigation with it. */
function Contained({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary(console.error) as [unknown, unknown];
  if (!error) return children;
  return (
    <Page title="Something went wrong">
      <Empty icon="alert" title="This page couldn't be shown">
        <p>Your files and receipts are not affected. Reload the page to try again.</p>
      </Empty>
    </Page>
  );
}

function ForGrownUps() {
  return (
    <Page title="For grown-ups">
      <Empty icon="key" title="This page is for the grown-ups">
        <a class="button button-primary" href="#/">
          Back to the board
        </a>
      </Empty>
      <You />
    </Page>
  );
}

function NotFound() {
  return (
    <Page title="Page not found">
      <Empty icon="look" title="There's nothing at this address">
        <a class="button button-plain" href="#/">
          Go to the start
        </a>
      </Empty>
    </Page>
  );
}
