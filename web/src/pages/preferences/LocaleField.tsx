import { SelectField } from '../../components/Fields';
import { SHORT_DAY, TIME, written } from '../../text/times';

// Kept speaks English. Any other locale is offered where a device or the household already has it.
const USUAL = ['en-US', 'en-GB', 'en-AU', 'en-CA', 'en-IE', 'en-IN', 'en-NZ', 'en-SG', 'en-ZA'];
const SAMPLE = new Date('2026-10-19T17:30Z');

export const deviceLocale = () => Intl.DateTimeFormat().resolvedOptions().locale;

/** "Mon, Oct 19 5:30 PM · American English". The sample is first, as a phone cuts the line short. */
function labelOf(tag: string): string {
  const [day, time] = [SHORT_DAY, TIME].map((style) =>
    written(SAMPLE, { ...style, timeZone: 'UTC' }, tag),
  );
  const name = new Intl.DisplayNames('en', { type: 'language' }).of(new Intl.Locale(tag).baseName);
  return `${day ?? ''} ${time ?? ''} · ${name ?? tag}${tag === deviceLocale() ? ' (this device)' : ''}`;
}

export function LocaleField(props: {
  saved: string;
  value: string;
  onChange: (tag: string) => void;
}) {
  const { saved, ...field } = props;
  const tags = new Set([deviceLocale(), saved, ...USUAL]);
  return (
    <SelectField
      label="Write dates and times as"
      place="locale"
      options={[...tags].map((tag) => ({ value: tag, label: labelOf(tag) }))}
      {...field}
    />
  );
}
