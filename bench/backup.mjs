// A proven backup, against a copy by rsync that is flushed and then compared.
import { removeTree } from '../tests/support/files.mjs';
import { copiers, RSYNC_NAME } from './copiers.mjs';
import { PHOTO_BYTES, SMALL_FILE_BYTES, writeCorpus } from './corpus.mjs';
import { median, printHeading, printResult, printSide, takeTurns } from './measure.mjs';

export async function backup(home, settings) {
  for (const { name, atMost, ...corpus } of [
    { name: '3 MB photos', count: settings.photos, bytes: PHOTO_BYTES, atMost: 0.7 },
    { name: '4 KB files', count: settings['small-files'], bytes: SMALL_FILE_BYTES, atMost: 1 },
  ]) {
    printHeading(`backup: ${corpus.count} x ${name}, source cached, ${settings.repeats} runs`);
    const source = writeCorpus(home.folder('source'), corpus);
    const { kept, peer } = await takeTurns(settings.repeats, copiers(home, source, corpus));
    removeTree(source);
    printSide('kept backup', kept.seconds, 's', kept.memory);
    printSide(RSYNC_NAME, peer.seconds, 's', peer.memory);
    printResult('Ratio, Kept to peer', median(kept.seconds) / median(peer.seconds), { atMost });
  }
}
