import { Lines } from '../components/Lines';
import type { Kind } from './kind';

export const duplicates: Kind = {
  icon: 'copy',
  entriesTitle: 'Duplicates',
  entriesAreTheAnswer: true,
  evidence: (facts) => (
    <Lines
      lines={[
        ['Sets of identical files', facts.countIfAny('groups')],
        ['Spare copies', facts.countIfAny('spare_files')],
        ['Room they take', facts.number('spare_bytes') ? facts.size('spare_bytes') : undefined],
      ]}
    />
  ),
  entry: (entry) => ({
    name: entry.text('path') ?? '',
    amount: entry.size('bytes'),
    group: `Identical files, set ${entry.count('group') ?? ''}`,
  }),
};
