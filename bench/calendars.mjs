// Generated calendars: a family's appointments, spread evenly, with some weekly series among them.
import { vevent } from '../tests/support/ical.mjs';
import { clock, randomFrom } from './mornings.mjs';

const DAY_MS = 86_400_000;
const TITLES = ['Dentist', 'Football', 'Piano', 'Budget review', 'Book club', 'Swimming', 'Café'];
const PLACES = ['Office', 'Town hall', 'Sports centre', 'Home'];

/**
 * `count` events on the `days` from `from` (a date). That share of them, `series`, repeats weekly
 * from two to twenty times with one exception.
 */
export function generateEvents({ count, from, days, series = 0 }) {
  const { unit, between, pick } = randomFrom(count);
  const stamp = (name, day, minutes) => {
    const date = new Date(Date.parse(from) + day * DAY_MS).toISOString().slice(0, 10);
    return `${name};TZID=Europe/London:${`${date}T${clock(minutes)}00`.replace(/[-:]/g, '')}`;
  };
  return Array.from({ length: count }, (_, n) => {
    const [day, start] = [between(0, days - 1), 15 * between(28, 80)];
    const repeats = [`RRULE:FREQ=WEEKLY;COUNT=${between(2, 20)}`, stamp('EXDATE', day + 7, start)];
    return vevent(
      `event-${n}`,
      `SUMMARY:${pick(TITLES)} ${n}`,
      `LOCATION:${pick(PLACES)}`,
      stamp('DTSTART', day, start),
      stamp('DTEND', day, start + 15 * between(1, 8)),
      ...(unit() < series ? repeats : []),
    );
  });
}
