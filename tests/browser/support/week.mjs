// A family in Chicago on a Sunday, whose Wednesday pickup has nobody free.
import assert from 'node:assert/strict';

import { load } from '../../support/families.mjs';
import { vcalendar, vevent } from '../../support/ical.mjs';
import { button, dialog, section } from './page.mjs';
import { Visit } from './visit.mjs';

/** Noon there, as Kept's computer is in UTC. */
export const SUNDAY = '2026-10-18 17:00';

const at = (day, title, start, end) =>
  vevent(
    `${day}-${start}`,
    `SUMMARY:${title}`,
    `DTSTART;TZID=America/Chicago:202610${day}T${start}00`,
    `DTEND;TZID=America/Chicago:202610${day}T${end}00`,
  );

export const CALENDAR = vcalendar([
  at(19, 'Pick up Eli', '1515', '1530'),
  vevent(
    'trip',
    'SUMMARY:Mike in Denver',
    'DTSTART;VALUE=DATE:20261020',
    'DTEND;VALUE=DATE:20261023',
  ),
  at(21, 'Sarah planning meeting', '1430', '1630'),
  at(21, 'Pick up Eli', '1515', '1530'),
  at(23, 'Pick up Eli', '1515', '1530'),
  at(23, 'Pick up Tansy', '1730', '1745'),
  at(28, 'Sarah book club', '1900', '2100'),
]);

const HOUSEHOLD = {
  zone: 'America/Chicago',
  locale: 'en-US',
  people: [
    { name: 'Sarah', role: 'adult' },
    { name: 'Mike', role: 'adult' },
    { name: 'Eli', role: 'child', age: 6 },
  ],
  calendars: [{ name: 'Family', file: 'family.ics' }],
};

export const helper = (name, more) => ({
  name,
  via: 'sms',
  address: '+1 312 555 0100',
  backup: true,
  minutes_away: 10,
  ...more,
});

/** `post(route, body)` reaches the routes that are not tools. Other options are a Visit's. */
export async function visitWeek(t, { address = 'week', contacts, accounts = [], ...options } = {}) {
  const visit = await Visit.start(t, { at: SUNDAY, signedIn: false, ...options });
  const { home, server, page } = visit;
  home.folder('Family', { 'family.ics': CALENDAR, 'household.json': JSON.stringify(HOUSEHOLD) });
  await load(home, home.path('Family', 'household.json'));
  const headers = {
    authorization: `Bearer ${await home.token()}`,
    'content-type': 'application/json',
  };
  visit.post = async (route, body) => {
    const reply = await fetch(`${server.url}/api/${route}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    assert.ok(reply.ok, await reply.text());
  };
  for (const account of accounts) await visit.post('connections', account);
  await visit.post('contacts', { contacts: contacts ?? [helper('Jen')] });
  await page.goto(server.signInUrl);
  await page.getByRole('navigation', { name: 'Pages' }).waitFor({ state: 'attached' });
  await visit.open(address);
  return visit;
}

export const problems = (page) => section(page, /to sort out$/);

export const day = (page, name) => section(page, new RegExp(`^${name},? `)).first();

/** The line about the change that was just made. */
export const changed = (page, hasText) =>
  page.getByRole('status', { name: 'What just changed' }).filter({ hasText });

export async function undo(page, hasText) {
  await button(changed(page, hasText), 'Undo').click();
  await changed(page, 'Undone.').waitFor();
}

/** Fills in the open dialog, and taps its button. */
export async function submit(page, fields, name) {
  for (const [label, value] of Object.entries(fields))
    await dialog(page).getByLabel(label, { exact: true }).fill(value);
  await button(dialog(page), name).click();
}
