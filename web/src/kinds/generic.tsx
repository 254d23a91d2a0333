// How evidence looks when no kind says otherwise, so that a new executor is never shown as a blank.
import { type Line, Lines } from '../components/Lines';
import type { Fields } from '../kept/types';
import { labelFor } from '../text/words';
import { type Facts, isFields } from './facts';
import type { Kind } from './kind';

const SHOWN_ELSEWHERE = new Set([
  'entries',
  'entries_total',
  'next_cursor',
  'notes',
  'problems',
  'problems_cursor',
  'simulated',
]);

const isHash = ([, value]: Line) => /^[0-9a-f]{40,}$/.test(value ?? '');

function valueText(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return value.toLocaleString();
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map(valueText).join('; ');
  if (isFields(value)) return Object.values(value).map(valueText).join(', ');
  return undefined;
}

function linesOf(fields: Fields, prefix = ''): Line[] {
  return Object.entries(fields)
    .filter(([key]) => !SHOWN_ELSEWHERE.has(key))
    .flatMap(([key, value]): Line[] =>
      isFields(value)
        ? linesOf(value, `${prefix}${key} `)
        : [[labelFor(prefix + key), valueText(value)]],
    );
}

const plainFacts = ({ fields }: Facts) => (
  <Lines lines={linesOf(fields).filter((line) => !isHash(line))} />
);

export const generic: Required<Kind> = {
  icon: 'receipt',
  headline: () => undefined,
  preview: plainFacts,
  evidence: plainFacts,
  technical: ({ fields }) => linesOf(fields).filter(isHash),
  entry: (entry) => ({
    name:
      entry.text('path') ?? entry.text('name') ?? valueText(Object.values(entry.fields)[0]) ?? '',
    detail: linesOf(entry.fields),
  }),
  entriesTitle: 'Items',
  entriesAreTheAnswer: false,
  previewOnReceipt: false,
  finishLabel: 'Finish',
  finishHint: 'Carries on from where it stopped.',
  undoHint: "You'll see a preview first.",
  recheckable: true,
  nextSteps: () => null,
  askAt: '#/ask',
};
