// A first, proven backup: photos against dd moving as many bytes, and small files against rsync.
import { removeTree } from '../tests/support/files.mjs';
import { copiers, DD_NAME, RSYNC_NAME } from './copiers.mjs';
import { PHOTO_BYTES, SMALL_FILE_BYTES, writeCorpus } from './corpus.mjs';
import { median, printHeading, printResult, printSide, takeTurns } from './measure.mjs';

export async function backup(home, settings) {
  for (const { name, peer, atMost, ...corpus } of [
    { name: '3 MB photos', count: settings.photos, bytes: PHOTO_BYTES, peer: 'dd', atMost: 1.1 },
    {
      name: '4 KB files',
      count: settings['small-files'],
      bytes: SMALL_FILE_BYTES,
      peer: 'rsync',
      atMost: 1,
    },
  ]) {
    printHeading(`backup: ${corpus.count} x ${name}, source cached, ${settings.repeats} runs`);
    const source = writeCorpus(home.folder('source'), corpus);
    const sides = copiers(home, source, corpus);
    const { kept, other } = await takeTurns(settings.repeats, {
      kept: sides.kept,
      other: sides[peer],
    });
    removeTree(source);
    printSide('kept backup', kept.seconds, 's', kept.memory);
    printSide(peer === 'dd' ? DD_NAME : RSYNC_NAME, other.seconds, 's', other.memory);
    printResult('Ratio, Kept to peer', median(kept.seconds) / median(other.seconds), { atMost });
  }
}
