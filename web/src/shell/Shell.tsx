import './Shell.css';
import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { Brand } from '../components/Brand';
import { Button } from '../components/Button';
import { Notice } from '../components/Notice';
import { Empty, Page } from '../components/Page';
import { household, isDemo } from '../kept/household';
import { linkProblem } from '../kept/sign-in';
import { ConnectionBanner, ConnectionIndicator } from './Connection';
import { Navigation } from './Navigation';
import { pageAt } from './pages';
import { route } from './router';
import { ThemeToggle } from './ThemeToggle';

export function Shell() {
  const { page, item } = route.value;
  const address = `${page}/${item ?? ''}`;
  const View = pageAt(page)?.view ?? NotFound;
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
        <ConnectionBanner />
        <Notices />
        <Contained key={address}>
          <View item={item} />
        </Contained>
      </main>
    </div>
  );
}

function Notices() {
  return (
    <>
      {isDemo.value && (
        <Notice tone="caution" icon="info">
          <p>
            <strong>Simulated household.</strong> This is a demo: nothing here touches real files or
            people.
          </p>
        </Notice>
      )}
      {linkProblem.value && (
        <Notice tone="quiet" role="status">
          <p class="cluster">
            That sign-in link didn't work, so you're still signed in as{' '}
            {household.data.value?.you.name}.
            <Button small onClick={() => (linkProblem.value = undefined)}>
              OK
            </Button>
          </p>
        </Notice>
      )}
    </>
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
