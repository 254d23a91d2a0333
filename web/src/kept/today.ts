// The day's summary, which any skill can change.
import type { Topic } from './connection';
import { Live } from './live';
import { call } from './tools';

export const summaryTopics: Topic[] = [
  'today',
  'household',
  'departure',
  'recovery',
  'plans',
  'receipts',
];

export const today = new Live(summaryTopics, () => call('get_today', {}));
