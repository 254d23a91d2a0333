// One Chromium for a test file, and a fresh profile for each visitor.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';

import { chromium } from 'playwright-core';

// Only there so that a broken page fails a test instead of hanging it.
const PATIENCE_MS = 20_000;

const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

function findChromium() {
  const onPath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find(existsSync);
  const program = process.env.CHROMIUM ?? onPath;
  assert.ok(program, 'Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return program;
}

const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
after(() => browser.close());

/**
 * A browser profile that closes with `home`. The test fails if any of its pages throws, breaks
 * the content security policy, opens an alert, or asks another server for anything.
 */
export async function newProfile(home, options = {}) {
  const profile = await browser.newContext({
    viewport: { width: 1280, height: 900 },
    locale: 'en-GB',
    timezoneId: 'Europe/London',
    reducedMotion: 'reduce',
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
