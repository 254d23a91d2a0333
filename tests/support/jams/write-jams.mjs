// Writes generated jams as SEED.mid, with their truth in labels.json.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateJam } from './jam.mjs';
import { midiFile } from './midi-file.mjs';
import { playing } from './styles.mjs';

const [folder, mode, first, last] = process.argv.slice(2);
if (!(mode in playing) || !(Number(first) <= Number(last))) {
  console.error('Usage: node write-jams.mjs FOLDER tight|loose FIRST_SEED LAST_SEED');
  process.exit(2);
}

mkdirSync(folder, { recursive: true });
const truth = {};
for (let seed = Number(first); seed <= Number(last); seed += 1) {
  const { performance, labels } = generateJam(seed, { mode });
  writeFileSync(join(folder, `${seed}.mid`), midiFile(performance));
  truth[`${seed}.mid`] = labels;
}
writeFileSync(join(folder, 'labels.json'), JSON.stringify(truth, null, 1));
