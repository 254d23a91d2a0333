// From a reported delay to its plan, over HTTP, as the stored calendar grows.
import assert from 'node:assert/strict';

import { backupsBy, LATE_TRAIN, rule } from '../tests/support/family.mjs';
import { vevent } from '../tests/support/ical.mjs';
import { afternoonFamily, storeEvents } from './family.mjs';
import {
  median,
  peakMemoryOf,
  percentile,
  printHeading,
  printResult,
  printSide,
  takeTurns,
  timed,
} from './measure.mjs';

const fromNow = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

function eventIn(minutes, length, title, place) {
  const stamp = (offset) => `${fromNow(offset).slice(0, 16).replace(/[-:]/g, '')}00Z`;
  const times = [`DTSTART:${stamp(minutes)}`, `DTEND:${stamp(minutes + length)}`];
  return vevent(place, `SUMMARY:${title}`, `LOCATION:${place}`, ...times);
}

/** Priya has a pickup and dinner today. Tom has `count` events, from `firstDay` days on. */
async function familyWith(parent, count, firstDay) {
  const family = await afternoonFamily(parent);
  const syncMs = await storeEvents(family, count, firstDay);
  await family.setContacts(backupsBy('sms', () => '+447700900123'));
  await family.setProfile({
    rules: ['pickup', 'dinner'].map((match) => rule(match, { people: ['Priya'] })),
    rides: [{ name: 'Taxi', wait_minutes: 5, minutes: 15, cost: 18 }],
  });
  return Object.assign(family, { syncMs });
}

const sideOf = (family, disruptions) => async () => {
  await family.setEvents([
    eventIn(40, 15, 'School pickup', 'School'),
    eventIn(70, 60, 'Dinner', 'Home'),
  ]);
  const times = [];
  for (let n = 0; n < disruptions; n++) {
    // Each delay differs from the last, so each plan is a new one.
    const report = { ...LATE_TRAIN, delay_minutes: 25 + (n % 30) };
    const [ms, plan] = await timed(async () => {
      await family.wire.tool('prepare_recovery_context', report);
      return family.wire.tool('propose_recovery_plan');
    });
    assert.equal(plan.structuredContent?.actions?.[0].status, 'proposed', JSON.stringify(plan));
    times.push(ms);
  }
  const memory = peakMemoryOf(family.server.process);
  return { median: median(times), p99: percentile(times, 0.99), memory };
};

export async function recovery(home, { repeats, stored, disruptions }) {
  const counts = [stored, 10 * stored];
  for (const { shape, firstDay, hasTargets } of [
    { shape: 'the same day, in a fuller year', firstDay: 3, hasTargets: true },
    { shape: 'every day fuller, today too', firstDay: 0 },
  ]) {
    printHeading(`recovery: ${shape}, ${repeats} runs of ${disruptions} disruptions`);
    console.log('  Each is prepare_recovery_context and then propose_recovery_plan, over HTTP.');
    const families = [];
    for (const count of counts) families.push(await familyWith(home, count, firstDay));
    const sides = families.map((family) => sideOf(family, disruptions));
    const results = await takeTurns(repeats, sides);
    for (const [index, count] of counts.entries()) {
      const { median, p99, memory } = results[index];
      printSide(`${count} events, median`, median, 'ms', memory);
      printSide(`${count} events, p99`, p99, 'ms', memory);
      printResult(`${count} events, first sync`, families[index].syncMs, { unit: ' ms' });
      await families[index].server.stop();
    }
    const [few, many] = [0, 1].map((index) => median(results[index].p99));
    printResult(`p99 with ${stored}`, few, { unit: ' ms', atMost: hasTargets && 20 });
    printResult('Growth in p99', many / few, { atMost: hasTargets && 2 });
  }
}
