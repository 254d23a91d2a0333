// Checking the week over MCP as the stored calendar grows, and the answers on one crowded day.
import assert from 'node:assert/strict';

import { textOf } from '../tests/support/client.mjs';
import { backupsBy, LATE_TRAIN } from '../tests/support/family.mjs';
import { noTo } from '../tests/support/household.mjs';
import { vevent } from '../tests/support/ical.mjs';
import { afternoonFamily, daysAfter, storeEvents } from './family.mjs';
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
import { clock, minutesOf, randomFrom } from './mornings.mjs';

const DAYS_CHECKED = 8;
const LONGEST_RUN_MS = 1000;
const WEEK_TARGET_MS = 20;
const CROWDED = { events: 200, helpers: 50, targetMs: 250 };
const PHONE = '+447700900123';

/** [title, start, minutes, place]. Every third day, neither parent is free for the pickup. */
const usualDay = (day) => [
  ['Drop off Milo', '08:30', 15, 'School'],
  ['Priya: stand-up', '09:30', 30, 'Office'],
  ['Tom: site visit', '10:00', 120, 'Depot'],
  ['Priya: client review', day % 3 === 1 ? '15:00' : '11:00', 90, 'Office'],
  ['Tom: planning', '14:30', 120, 'Office'],
  ['Pick up Milo', '15:30', 15, 'School'],
  [day % 2 ? 'Milo swimming' : 'Nora piano', '17:15', 45, 'Sports centre'],
  ['Dinner', '18:45', 45, 'Home'],
];

/** Meetings, pickups and activities, from an hour after the family's present time. */
function crowdedDay() {
  const { between, pick } = randomFrom(CROWDED.events);
  const kinds = [
    ['Priya: meeting', 'Office'],
    ['Tom: meeting', 'Depot'],
    ['Pick up Milo', 'School'],
    ['Nora swimming', 'Sports centre'],
  ];
  return Array.from({ length: CROWDED.events }, (_, n) => {
    const [title, place] = pick(kinds);
    return [`${title} ${n}`, clock(15 * 60 + 5 * between(0, 84)), 15 * between(1, 4), place];
  });
}

/** A family whose calendar holds `days`, from today. The times are floating, and so its own. */
async function familyWith(parent, days, helpers) {
  const family = await afternoonFamily(parent);
  await family.call('add_member', { name: 'Nora', role: 'child' });
  await family.setContacts(helpers);
  const { date: today } = await family.call('get_week', { days: 1 });
  const events = days.flatMap((entries, day) =>
    entries.map(([title, start, minutes, place], n) => {
      const stamp = (after) =>
        `${daysAfter(today, day)}T${clock(minutesOf(start) + after)}00`.replace(/[-:]/g, '');
      const times = [`DTSTART:${stamp(0)}`, `DTEND:${stamp(minutes)}`];
      return vevent(`${day}-${n}`, `SUMMARY:${title}`, `LOCATION:${place}`, ...times);
    }),
  );
  await family.setEvents(events);
  return family;
}

/** Times a tool. `check(answer)` sees that the work was done, and is not timed. */
const sideOf = (family, calls, tool, argsOf, check) => async () => {
  const times = [];
  const until = performance.now() + LONGEST_RUN_MS;
  while (times.length < calls && performance.now() < until) {
    const [ms, result] = await timed(() => family.wire.tool(tool, argsOf()));
    assert.ok(!result.isError, textOf(result));
    await check(result.structuredContent);
    times.push(ms);
  }
  const memory = peakMemoryOf(family.server.process);
  return { median: median(times), p99: percentile(times, 0.99), memory };
};

const weekSideOf = (family, calls) =>
  sideOf(
    family,
    calls,
    'get_week',
    () => ({}),
    ({ problems }) => assert.ok(problems.length > 0, 'the gaps were not found'),
  );

async function growth(home, { repeats, stored, 'week-calls': calls }, shape, firstDay) {
  printHeading(`week: get_week, ${shape}, ${repeats} runs`);
  const counts = [stored, 10 * stored];
  const days = Array.from({ length: DAYS_CHECKED }, (_, day) => usualDay(day));
  const helpers = backupsBy('sms', () => PHONE);
  const families = [];
  for (const count of counts) {
    families.push(await familyWith(home, days, helpers));
    await storeEvents(families.at(-1), count, firstDay);
  }
  const sides = families.map((family) => weekSideOf(family, calls));
  const results = await takeTurns(repeats, sides);
  for (const [index, count] of counts.entries()) {
    for (const figure of ['median', 'p99'])
      printSide(`${count} events, ${figure}`, results[index][figure], 'ms', results[index].memory);
    await families[index].server.stop();
  }
  const [few, many] = [0, 1].map((index) => median(results[index].p99));
  printResult(`p99 with ${counts[0]}`, few, { unit: ' ms', atMost: WEEK_TARGET_MS });
  printResult(`p99 with ${counts[1]}`, many, { unit: ' ms', atMost: 2 * WEEK_TARGET_MS });
  printResult('Growth in the median', median(results[1].median) / median(results[0].median));
}

async function crowded(home, { repeats, 'week-calls': calls }) {
  printHeading(
    `week: a day of ${CROWDED.events} events and ${CROWDED.helpers} helpers, ${repeats} runs`,
  );
  const helpers = Array.from({ length: CROWDED.helpers }, (_, n) => ({
    name: `Helper ${n + 1}`,
    via: 'sms',
    address: `+447700900${100 + n}`,
    backup: true,
    minutes_away: 5 + (n % 25),
  }));
  const family = await familyWith(home, [crowdedDay()], helpers);
  // Each plan is turned down, and each delay differs from the last, so that no answer is reused.
  const turnDown = async (plan) => {
    assert.ok(plan.actions?.length > 0, 'no cover was proposed');
    for (const index of plan.actions.keys())
      await family.wire.tool('execute_approved_action', noTo(plan, index));
  };
  let reports = 0;
  const nextDelay = () => ({ ...LATE_TRAIN, delay_minutes: 60 + (reports++ % 30) });
  const hasImpact = ({ impact }) => assert.ok(impact.nodes.length > 1, 'the delay broke nothing');
  const results = await takeTurns(repeats, {
    get_week: weekSideOf(family, calls),
    draft_cover: sideOf(family, calls, 'draft_cover', () => ({}), turnDown),
    prepare_recovery_context: sideOf(
      family,
      calls,
      'prepare_recovery_context',
      nextDelay,
      hasImpact,
    ),
  });
  for (const [tool, { median: medians, p99, memory }] of Object.entries(results)) {
    printSide(tool, medians, 'ms', memory);
    printResult('  p99', median(p99), { unit: ' ms', atMost: CROWDED.targetMs });
  }
}

export async function week(home, settings) {
  // A day more than is checked, as the stored events are in another zone.
  await growth(home, settings, "a family's week in a fuller year", DAYS_CHECKED + 1);
  await growth(home, settings, 'every day fuller, this week too', 0);
  await crowded(home, settings);
}
