// Staging real files, and looking at them without Kept's help.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

export const MIB = 1024 * 1024;

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

export const readText = (...parts) => readFileSync(join(...parts), 'utf8');

/** Writes { 'relative/path': content } under `root`. */
export function writeTree(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** Writes a file of zeros that costs nothing to make, and by default takes a while to copy. */
export function writeSparseFile(path, bytes = 1024 * MIB) {
  writeFileSync(path, '');
  truncateSync(path, bytes);
}

export const setModified = (path, time) => utimesSync(path, new Date(time), new Date(time));

/** Changes a file's bytes as a failing disk would: its size and modification time stay. */
export function corrupt(path) {
  const bytes = readFileSync(path);
  const { mtimeNs } = statSync(path, { bigint: true });
  bytes[0] ^= 1;
  writeFileSync(path, bytes);
  // utimes() would round away the nanoseconds.
  const nanoseconds = String(mtimeNs % 10n ** 9n).padStart(9, '0');
  execFileSync('touch', ['--date', `@${mtimeNs / 10n ** 9n}.${nanoseconds}`, path]);
}

/** `count` files for writeTree, each with different bytes. */
export function numberedFiles(count, { extension = 'jpg', bytes = 32 } = {}) {
  const file = (_, n) => [`file-${n}.${extension}`, Buffer.alloc(bytes, `${n} `)];
  return Object.fromEntries(Array.from({ length: count }, file));
}

/** Relative paths of the regular files under `root`, without a backup's own `.kept` folder. */
export function listFiles(root, prefix = '') {
  if (!existsSync(root)) return [];
  return readdirSync(join(root, prefix), { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(prefix, entry.name);
      if (entry.isDirectory()) return path === '.kept' ? [] : listFiles(root, path);
      return entry.isFile() ? [path] : [];
    })
    .sort();
}

const mapFiles = (root, convert) =>
  Object.fromEntries(
    listFiles(root).map((path) => [path, convert(readFileSync(join(root, path)))]),
  );

/** { 'relative/path': text }, the inverse of writeTree. */
export const readTree = (root) => mapFiles(root, String);

/** { 'relative/path': SHA-256 } */
export const hashTree = (root) => mapFiles(root, sha256);

/** What the files hold, wherever they are: unchanged when nothing was lost or overwritten. */
export const contentsOf = (root) => Object.values(hashTree(root)).sort();

/** Leaves an empty folder in the place of `folder`, as unplugging a disk does. */
export function unmount(folder) {
  renameSync(folder, `${folder} (away)`);
  mkdirSync(folder);
}

export function remount(folder) {
  rmdirSync(folder);
  renameSync(`${folder} (away)`, folder);
}

/** Removes `root`, even if a test made parts of it unreadable. */
export function removeTree(root) {
  try {
    rmSync(root, { recursive: true, force: true });
  } catch {
    execFileSync('chmod', ['-R', 'u+rwX', root]);
    rmSync(root, { recursive: true, force: true });
  }
}

/** Whether any file below `root` has this text. Files may come and go meanwhile. */
export const holdsText = (root, text) =>
  spawnSync('grep', ['--quiet', '--recursive', '--fixed-strings', '--', text, root]).status === 0;
