import { Lines } from '../components/Lines';
import { WhatListeningMeans } from '../jam/WhatListeningMeans';
import { timecode } from '../jam/wording';
import { lastName } from '../text/words';
import type { Facts } from './facts';
import type { Kind } from './kind';

function timeIn(facts: Facts, key: string): string | undefined {
  const seconds = facts.number(key);
  return seconds === undefined ? undefined : timecode(seconds);
}

export const jamExport: Kind = {
  icon: 'music',
  askAt: '#/jam',
  preview: (facts) => (
    <Lines
      lines={[
        ['File', facts.text('file')],
        ['From', timeIn(facts, 'from')],
        ['To', timeIn(facts, 'to')],
      ]}
    />
  ),
  evidence: (facts) => {
    const path = facts.text('path');
    const seconds = facts.number('seconds_decoded')?.toFixed(1);
    return (
      <Lines
        lines={[
          ['File', path && lastName(path)],
          ['Decoded again', seconds && `${seconds} seconds`],
          ['Notes', facts.count('notes_decoded')],
          ['Cut on the beat', facts.yesOrNo('on_beat')],
        ]}
      />
    );
  },
  technical: (facts) => [
    ['Saved at', facts.text('path')],
    ['SHA-256', facts.text('sha256')],
  ],
};

export const jamDelete: Kind = {
  icon: 'music',
  askAt: '#/jam',
  preview: (facts) => (
    <Lines
      lines={[
        ['Jam', facts.text('jam')],
        ['Exported moments that go too', facts.texts('moments').join(', ')],
      ]}
    />
  ),
  evidence: (facts) => (
    <Lines
      lines={[
        ['Marks saved as files first', facts.countIfAny('marks_saved')],
        ['Moments that could not be found', facts.countIfAny('moments_not_found')],
        ['Files left on the disk', facts.count('files_left')],
      ]}
    />
  ),
  technical: () => [],
};

export const jamExpire: Kind = { ...jamDelete, icon: 'clock' };

export const jamListen: Kind = {
  icon: 'piano',
  askAt: '#/jam',
  preview: (facts) =>
    facts.fields.on === true && (
      <>
        <Lines lines={[['Sittings belong to', facts.text('player')]]} />
        <WhatListeningMeans />
      </>
    ),
  evidence: (facts) => (
    <Lines
      lines={[
        ['Listening', facts.yesOrNo('listening')],
        ['Plugged in', facts.texts('keyboards').join(', ')],
      ]}
    />
  ),
};
