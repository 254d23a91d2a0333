import { useEffect, useState } from 'preact/hooks';
import { SelectField, TextField } from '../../components/Fields';
import { verdicts } from '../../ledger/wording';
import { type Listing, showListing, verdictNamed } from './listing';

const TYPING_PAUSE_MS = 250;

const OUTCOMES = [
  { value: '', label: 'Any' },
  ...Object.entries(verdicts).map(([value, { label }]) => ({ value, label })),
];

export function ReceiptFilter({ listing: { search = '', verdict } }: { listing: Listing }) {
  const [typed, setTyped] = useState(search);
  const words = typed.trim();

  useEffect(() => setTyped((now) => (now.trim() === search ? now : search)), [search]);
  useEffect(() => {
    if (words === search) return;
    const pause = setTimeout(
      () => showListing({ search: words, verdict, pages: 1 }),
      TYPING_PAUSE_MS,
    );
    return () => clearTimeout(pause);
  }, [words, search, verdict]);

  return (
    <div class="field-pair" role="search">
      <TextField
        label="Search"
        inputMode="search"
        maxLength={100}
        value={typed}
        onChange={setTyped}
      />
      <SelectField
        label="Outcome"
        options={OUTCOMES}
        value={verdict ?? ''}
        onChange={(name) => showListing({ search: words, verdict: verdictNamed(name), pages: 1 })}
      />
    </div>
  );
}
