// One Chromium for a test file, and a fresh profile for each visitor.
import { after } from 'node:test';

import { launchChromium } from './chromium.mjs';

// Only there so that a broken page fails a test instead of hanging it.
const PATIENCE_MS = 20_000;

/** A Chromium that closes with the test file. Some features can only be set by `flags`. */
export async function launch(flags = []) {
  const launched = await launchChromium(flags);
  after(() => launched.close());
  return launched;
}

const usualBrowser = await launch();

/**
 * A browser profile that closes with `home`. The test fails if any of its pages throws, breaks
 * the content security policy, opens an alert, or asks another server for anything.
 */
export async function newProfile(home, { browser = usualBrowser, ...options } = {}) {
  const profile = await browser.newContext({
    viewport: { width: 1280, height: 900 },
    locale: 'en-GB',
    timezoneId: 'Europe/London',
    reducedMotion: 'reduce',
    // Requests that pass through one can't be intercepted.
    serviceWorkers: 'block',
    ...options,
  });
  profile.setDefaultTimeout(PATIENCE_MS);
  home.onClose(() => profile.close());

  profile.faults = [];
  profile.on('weberror', (failure) => profile.faults.push(failure.error().stack));
  profile.on('dialog', (dialog) => profile.faults.push(`An alert: ${dialog.message()}`));
  profile.on('console', (message) => {
    // Chromium logs each refused request, and tests cause those on purpose.
    const expected = message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !expected) profile.faults.push(message.text());
  });
  profile.on('request', (request) => {
    if (new URL(request.url()).hostname !== '127.0.0.1')
      profile.faults.push(`Asked for ${request.url()}`);
  });
  await profile.addInitScript(() => {
    addEventListener('securitypolicyviolation', (event) =>
      console.error(`Policy: ${event.blockedURI}`),
    );
  });
  return profile;
}
