// Made-up files to back up.
import { randomBytes } from 'node:crypto';

import { writeTree } from '../tests/support/files.mjs';

export const PHOTO_BYTES = 3_000_000;
export const SMALL_FILE_BYTES = 4096;
const FILES_A_FOLDER = 500;

/** Writes files number `from` up to `count`, of random bytes, which no disk can compress. */
export function writeCorpus(folder, { count, bytes, from = 0 }) {
  for (let n = from; n < count; n++) {
    const path = `album-${Math.floor(n / FILES_A_FOLDER)}/IMG_${n}.jpg`;
    writeTree(folder, { [path]: randomBytes(bytes) });
  }
  return folder;
}

/** Leaves a real receipt in the home's data folder, and returns it. */
export function makeBackupReceipt(home) {
  const photos = writeCorpus(home.folder('Photos'), { count: 200, bytes: 100_000 });
  return home.json(['backup', photos, 'copy']);
}
