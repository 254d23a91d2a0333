// Writing small iCalendar files, and looking into them without Kept's help.
import { join } from 'node:path';

import { readText } from './files.mjs';
import { projectRoot } from './process.mjs';

export const SAMPLES = join(projectRoot, 'tests/calendars');
/** What each sample holds: { file, kind, tz, from, to, expect }. */
export const CASES = JSON.parse(readText(SAMPLES, 'cases.json'));

export const vevent = (uid, ...lines) => [
  'BEGIN:VEVENT',
  `UID:${uid}`,
  'DTSTAMP:20260101T000000Z',
  ...lines,
  'END:VEVENT',
];

export const vcalendar = (components) =>
  [
    ...['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//Kept//Tests//EN'],
    ...components.flat(),
    'END:VCALENDAR\r\n',
  ].join('\r\n');

/** The lines of each VEVENT of an unfolded calendar, its alarms' included. */
export const veventsIn = (text) =>
  [...text.matchAll(/^BEGIN:VEVENT\r\n(.*?)\r\nEND:VEVENT\r$/gms)].map(([, body]) =>
    body.split('\r\n'),
  );
