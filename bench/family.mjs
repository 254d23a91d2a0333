// A served family on the real clock, and a calendar that fills its store.
import assert from 'node:assert/strict';

import { Family } from '../tests/support/family.mjs';
import { vcalendar } from '../tests/support/ical.mjs';
import { Home } from '../tests/support/kept.mjs';
import { generateEvents } from './calendars.mjs';
import { timed } from './measure.mjs';

const STORED_DAYS = 390;

export const daysAfter = (date, days) =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** A zone where it is early afternoon, so that dinner can move. A faked clock costs time. */
function afternoonZone() {
  const hoursBehind = new Date().getUTCHours() - 14;
  return `Etc/GMT${hoursBehind < 0 ? '' : '+'}${hoursBehind}`;
}

/** Priya, Tom and Milo, in a home of their own inside `parent`. */
export function afternoonFamily(parent) {
  const home = new Home(parent.root);
  parent.onClose(() => home.close());
  home.env.TZ = afternoonZone();
  return Family.serve(undefined, { home, date: null });
}

/** Gives Tom `count` events, from `firstDay` days on. Returns their first sync's milliseconds. */
export async function storeEvents(family, count, firstDay) {
  const from = daysAfter(new Date().toISOString(), firstDay);
  const text = vcalendar(generateEvents({ count, from, days: STORED_DAYS - firstDay }));
  const url = `${family.home.folder('Calendars', { 'tom.ics': text })}/tom.ics`;
  const [ms, { problem }] = await timed(() =>
    family.connect({ kind: 'ics_file', name: 'Tom', url, people: ['Tom'] }),
  );
  assert.ok(!problem, problem);
  return ms;
}
