import { type Line, Lines } from '../components/Lines';
import { count } from '../text/quantities';
import { labelFor } from '../text/words';
import type { Facts } from './facts';
import { generic } from './generic';
import type { EntryView, Kind } from './kind';

function contents(listing: Facts): string | undefined {
  const files = listing.number('files');
  return files === undefined
    ? undefined
    : `${count(files, 'file')}, ${count(listing.number('folders') ?? 0, 'folder')}`;
}

function move(entry: Facts): EntryView {
  const status = entry.text('status');
  return {
    name: entry.text('from') ?? '',
    to: entry.text('to'),
    amount: entry.size('bytes'),
    state: status
      ? { label: labelFor(status), tone: status === 'moved' ? 'good' : 'caution' }
      : undefined,
    detail: [
      ['Why', entry.text('reason')],
      ['SHA-256', entry.text('sha256')],
    ],
  };
}

function listed(entry: Facts, listing: string): EntryView {
  return {
    name: entry.text('path') ?? '',
    amount: entry.text('type') === 'file' ? entry.size('bytes') : entry.text('type'),
    group: `The folder ${listing}`,
  };
}

export const fileOrganize: Kind = {
  icon: 'tidy',
  entriesTitle: 'Moves',
  preview: (facts) => {
    const atLeast = facts.count('at_least');
    const targets = facts.group('folders');
    const into = Object.keys(targets.fields).map((name): Line => [
      `Into ${name}`,
      count(targets.number(name) ?? 0, 'file'),
    ]);
    return (
      <Lines
        lines={[
          ...into,
          ['Files to move', atLeast && `At least ${atLeast}`],
          ['Left where they are', facts.countIfAny('left_alone')],
          ['Inside', facts.place('source_dir')],
        ]}
      />
    );
  },
  evidence: (facts) => {
    const moved = facts.count('moved');
    return (
      <Lines
        lines={[
          ['Moved', moved && `${moved} of ${facts.count('planned') ?? moved}`],
          ['Before', contents(facts.group('before'))],
          ['After', contents(facts.group('after'))],
          ['Inside', facts.place('source_dir')],
        ]}
      />
    );
  },
  technical: (facts) => [['Folder', facts.text('source_dir')], ...generic.technical(facts)],
  entry: (entry) => {
    const listing = entry.text('listing');
    return listing ? listed(entry, listing) : move(entry);
  },
};

export const fileUnorganize: Kind = { ...fileOrganize, icon: 'undo' };
