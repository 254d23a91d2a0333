import { Lines } from '../components/Lines';
import { labelFor } from '../text/words';
import type { Facts } from './facts';
import type { EntryView, Kind } from './kind';

const states: Partial<Record<string, EntryView['state']>> = {
  copied: { label: 'Copied', tone: 'good' },
  reread: { label: 'Read again', tone: 'good' },
  carried_over: { label: 'Unchanged', tone: 'quiet' },
  gone: { label: 'Gone, copy kept', tone: 'quiet' },
  held: { label: 'Held back', tone: 'caution' },
  link: { label: 'Link noted', tone: 'quiet' },
  skipped: { label: 'Skipped', tone: 'caution' },
  unproven: { label: 'Not proven', tone: 'caution' },
  failed: { label: 'Failed', tone: 'bad' },
};

function shareRead(check: Facts): string | undefined {
  const percent = check.number('percent_read');
  return percent === undefined || percent === 100 ? undefined : `${String(percent)}%`;
}

export const fileBackup: Kind = {
  icon: 'disk',
  entriesTitle: 'Files',
  askAt: '#/backups',
  preview: (facts) => (
    <Lines
      lines={[
        ['Changed all at once', facts.countIfAny('changed')],
        ['Gone all at once', facts.countIfAny('gone')],
        ['From', facts.place('source_dir')],
        ['To', facts.place('dest_dir')],
      ]}
    />
  ),
  evidence: (facts) => {
    const check = facts.group('check');
    return (
      <Lines
        lines={[
          ['Still intact', check.count('intact')],
          ['Damaged since', check.countIfAny('damaged')],
          ['Missing since', check.countIfAny('missing')],
          ['Share read this time', shareRead(check)],
          ['The rest, read since', check.time('rest_read_since')],
          ['Mended', facts.countIfAny('mended')],
          ['Copied and read back', facts.countIfAny('copied')],
          ['Already there, read again', facts.countIfAny('reread')],
          ['Unchanged, not read again', facts.countIfAny('carried_over')],
          ['Renamed or moved', facts.countIfAny('moved')],
          ['Gone, copies kept', facts.countIfAny('gone')],
          ['Held back', facts.countIfAny('held')],
          ['Old versions thinned', facts.countIfAny('thinned')],
          ['Older versions kept', facts.countIfAny('older_versions_kept')],
          ['Links noted, not followed', facts.countIfAny('links')],
          ['Skipped', facts.countIfAny('skipped')],
          ['Not proven', facts.countIfAny('unproven')],
          ['Could not be copied', facts.countIfAny('failed')],
          ['Size in all', facts.number('bytes') ? facts.size('bytes') : undefined],
          ['From', facts.place('source_dir')],
          ['To', facts.place('dest_dir', facts.text('disk'))],
        ]}
      />
    );
  },
  technical: (facts) => [
    ['Original folder', facts.text('source_dir')],
    ['Folder of copies', facts.text('dest_dir')],
    ['How copies were read back', facts.text('read_back')],
    ['Bytes written', facts.count('bytes_copied')],
    ['Bytes read from the device', facts.count('device_bytes_read')],
  ],
  entry: (entry) => {
    const status = entry.text('status') ?? '';
    const [path = '', earlier] = [entry.text('path'), entry.text('renamed_from')];
    return {
      name: earlier ?? path,
      to: earlier && path,
      amount: entry.size('bytes'),
      state: states[status] ?? { label: labelFor(status), tone: 'caution' },
      detail: [
        ['Why', entry.text('reason')],
        ['Stored as', entry.text('stored_as')],
        ['SHA-256 of the original', entry.text('source_sha256')],
        ['SHA-256 of the copy', entry.text('copy_sha256')],
        ['They match', entry.yesOrNo('match')],
      ],
    };
  },
};

export const checkBackup: Kind = { ...fileBackup, icon: 'shield' };
