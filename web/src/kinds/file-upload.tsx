import { Lines } from '../components/Lines';
import type { Kind } from './kind';

export const fileUpload: Kind = {
  icon: 'photo',
  entriesTitle: 'Files',
  evidence: (facts) => (
    <Lines
      lines={[
        ['Added and read back', facts.count('added')],
        ['Already there', facts.countIfAny('already_there')],
        ['Into', facts.place('folder')],
      ]}
    />
  ),
  entry: (entry) => {
    const [picked = '', path] = [entry.text('picked'), entry.text('path')];
    return {
      name: picked,
      to: path === picked ? undefined : path,
      amount: entry.size('bytes'),
      state:
        entry.text('status') === 'added'
          ? { label: 'Added', tone: 'good' }
          : { label: 'Already there', tone: 'quiet' },
      detail: [['SHA-256', entry.text('sha256')]],
    };
  },
};
