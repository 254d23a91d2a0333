// Expanding a year of a calendar, beside Debian's python3-recurring-ical-events.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

import { vcalendar } from '../tests/support/ical.mjs';
import { DEBIAN_PYTHON, run } from '../tests/support/process.mjs';
import { generateEvents } from './calendars.mjs';
import {
  median,
  peakMemoryIn,
  printHeading,
  printResult,
  printSide,
  takeTurns,
  timed,
  UNDER_TIME,
} from './measure.mjs';

const REFERENCE = fileURLToPath(new URL('agenda_reference.py', import.meta.url));
const [ZONE, FROM, TO] = ['Europe/London', '2027-01-01', '2028-01-01'];

export async function agenda(home, { repeats, 'agenda-events': count }) {
  printHeading(`agenda: a year of ${count} events, a fifth of them series, ${repeats} runs`);
  const file = home.path('year.ics');
  writeFileSync(file, vcalendar(generateEvents({ count, from: FROM, days: 365, series: 0.2 })));
  let agreed;
  const side = (start) => async () => {
    const [ms, { code, stdout, stderr }] = await timed(start);
    assert.equal(code, 0, stderr);
    const lines = JSON.parse(stdout).map(({ start, end, title }) => `${start} ${end} ${title}`);
    agreed ??= lines.sort();
    assert.deepEqual(lines.sort(), agreed);
    return { ms, memory: peakMemoryIn(stderr) };
  };
  const args = ['agenda', '--json', '--ics', file, '--tz', ZONE, '--from', FROM, '--to', TO];
  const { kept, peer } = await takeTurns(repeats, {
    kept: side(() => home.start(args, { wrapper: UNDER_TIME }).finished),
    peer: side(() => run([...UNDER_TIME, DEBIAN_PYTHON, REFERENCE, file, ZONE, FROM, TO])),
  });
  console.log(`  Both list the same ${agreed.length} occurrences. Times are of the whole process.`);
  printSide('kept agenda', kept.ms, 'ms', kept.memory);
  printSide('recurring-ical-events', peer.ms, 'ms', peer.memory);
  printResult('Times as fast as the peer', median(peer.ms) / median(kept.ms), { atLeast: 10 });
}
