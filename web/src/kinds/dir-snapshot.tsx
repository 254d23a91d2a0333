import { Lines } from '../components/Lines';
import { labelFor } from '../text/words';
import type { Kind } from './kind';

export const dirSnapshot: Kind = {
  icon: 'look',
  entriesTitle: 'Contents',
  entriesAreTheAnswer: true,
  recheckable: false,
  evidence: (facts) => {
    const changes = facts.group('changes');
    return (
      <Lines
        lines={[
          ['Files', facts.count('files')],
          ['Folders', facts.count('folders')],
          ['Size in all', facts.size('total_bytes')],
          ['Last looked', changes.time('since')],
          ['New since then', changes.countIfAny('added')],
          ['Changed since then', changes.countIfAny('changed')],
          ['Gone since then', changes.countIfAny('removed')],
          ['Inside', facts.place('path')],
        ]}
      />
    );
  },
  technical: (facts) => [['Folder', facts.text('path')]],
  entry: (entry) => {
    const change = entry.text('change');
    return {
      name: entry.text('path') ?? '',
      amount: entry.text('type') === 'file' ? entry.size('bytes') : entry.text('type'),
      state: change ? { label: labelFor(change), tone: 'caution' } : undefined,
      detail: [['Last changed', entry.time('modified')]],
    };
  },
};
