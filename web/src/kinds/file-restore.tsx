import { Lines } from '../components/Lines';
import { Entries } from '../ledger/Entries';
import { labelFor } from '../text/words';
import type { Facts } from './facts';
import { generic } from './generic';
import type { EntryView, Kind } from './kind';

// Of an entry on the receipt, and of an example in the preview.
const states: Partial<Record<string, EntryView['state']>> = {
  restored: { label: 'Restored', tone: 'good' },
  replaced: { label: 'Replaced', tone: 'good' },
  beside: { label: 'Put beside', tone: 'caution' },
  already_there: { label: 'Already there', tone: 'quiet' },
  failed: { label: 'Failed', tone: 'bad' },
  missing: { label: 'Missing now', tone: 'caution' },
  different: { label: 'Different now', tone: 'caution' },
};

function otherVersions(facts: Facts): string | undefined {
  const times = facts.list('other_versions').map((version) => version.time('modified'));
  return times.join('; ');
}

function restored(entry: Facts): EntryView {
  const status = entry.text('status') ?? entry.text('now') ?? '';
  return {
    name: entry.text('path') ?? '',
    amount: entry.size('bytes'),
    state: states[status] ?? { label: labelFor(status), tone: 'caution' },
    detail: [
      ['Why', entry.text('reason')],
      ['SHA-256', entry.text('sha256')],
    ],
  };
}

const oneFile = (facts: Facts) => (
  <Lines
    lines={[
      ['File', facts.text('path')],
      ['Size', facts.size('bytes')],
      ['Last changed', facts.time('modified')],
      ['Backed up', facts.time('backed_up')],
      ['Other versions', otherVersions(facts)],
      ['Goes back to', facts.place('restore_to')],
    ]}
  />
);

function manyFiles(facts: Facts) {
  const found = (key: string) => {
    const amount = facts.countIfAny(key);
    return amount && facts.fields.all_compared === false ? `At least ${amount}` : amount;
  };
  const examples = facts.list('examples').map(({ fields }) => fields);
  const toRestore = (facts.number('missing') ?? 0) + (facts.number('different') ?? 0);
  return (
    <>
      <Lines
        lines={[
          ['Files', facts.count('files')],
          ['Size in all', facts.size('bytes')],
          ['Missing now', found('missing')],
          ['Different now', found('different')],
          ['Already there', found('already_there')],
          ['Backed up', facts.time('backed_up')],
          ['From', facts.text('from')],
          ['Go back to', facts.place('restore_to')],
        ]}
      />
      <Entries
        findings={{ entries: examples, entries_total: examples.length }}
        kind={{ ...generic, ...fileRestore }}
        caption={toRestore > examples.length ? 'Some of them' : undefined}
      />
    </>
  );
}

export const fileRestore: Kind = {
  icon: 'undo',
  entriesTitle: 'Files',
  askAt: '#/backups',
  preview: (facts) => (facts.text('path') === undefined ? manyFiles(facts) : oneFile(facts)),
  evidence: (facts) => {
    const isOneFile = facts.text('backup_sha256') !== undefined;
    const tally = (key: string) => (isOneFile ? undefined : facts.countIfAny(key));
    return (
      <Lines
        lines={[
          ['Same as the backup', facts.yesOrNo('match')],
          ['Restored', tally('restored')],
          ['Replaced', tally('replaced')],
          ['Put beside one that differs', tally('beside')],
          ['Already there', tally('already_there')],
          ['Could not be restored', tally('failed')],
          ['Size', facts.number('bytes') ? facts.size('bytes') : undefined],
          ['Put back at', facts.place('restored_to')],
        ]}
      />
    );
  },
  entry: restored,
  technical: (facts) => [
    ['Restored to', facts.text('restored_to')],
    ['SHA-256 of the backup', facts.text('backup_sha256')],
    ['SHA-256 of the restored file', facts.text('restored_sha256')],
  ],
};
