// How a backup's time and memory grow with the number of files.
import { copiers, RSYNC_NAME } from './copiers.mjs';
import { SMALL_FILE_BYTES, writeCorpus } from './corpus.mjs';
import { median, printHeading, printResult, printSide, takeTurns } from './measure.mjs';

// Time counts as linear while a file costs at most this much more at the largest size.
const LINEAR = 1.25;

export async function scale(home, { sizes, 'scale-repeats': repeats }) {
  const source = home.folder('source');
  const costs = [];
  const peaks = [];
  for (const [index, count] of sizes.entries()) {
    printHeading(`scale: ${count} x 4 KB files, source cached, ${repeats} runs`);
    const corpus = { count, bytes: SMALL_FILE_BYTES };
    writeCorpus(source, { ...corpus, from: sizes[index - 1] });
    const sides = copiers(home, source, { ...corpus, again: true });
    const { kept, peer } = await takeTurns(repeats, { kept: sides.kept, peer: sides.rsync });

    const perFile = (seconds) => seconds.map((each) => (each * 1e6) / count);
    printSide('kept backup', perFile(kept.seconds), 'µs a file', kept.memory);
    printSide(
      'kept backup, nothing new',
      perFile(kept.secondsAgain),
      'µs a file',
      kept.memoryAgain,
    );
    printSide(RSYNC_NAME, perFile(peer.seconds), 'µs a file', peer.memory);
    printResult('Ratio, Kept to peer', median(kept.seconds) / median(peer.seconds));
    costs.push(median(perFile(kept.seconds)));
    peaks.push(...kept.memory, ...kept.memoryAgain);
  }

  printHeading(`scale: from ${sizes[0]} to ${sizes.at(-1)} files`);
  printResult('Growth in time a file', costs.at(-1) / costs[0], { atMost: LINEAR });
  printResult("Kept's memory", Math.max(...peaks), { unit: ' MB', atMost: 100 });
}
