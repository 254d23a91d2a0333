// The households of tests/families, and loading them.
import { cpSync } from 'node:fs';
import { join } from 'node:path';

import { fakeClock } from './clock.mjs';
import { readText, writeTree } from './files.mjs';
import { projectRoot } from './process.mjs';

const FAMILIES = join(projectRoot, 'tests/families');

export const householdOf = (family) => JSON.parse(readText(FAMILIES, family, 'household.json'));

/** Copies a family into `home`, with its folders, and returns the path of its household.json. */
export function stageFamily(home, family) {
  cpSync(join(FAMILIES, family), home.path(family), { recursive: true });
  for (const name of householdOf(family).folders) home.folder(join(family, name));
  return home.path(family, 'household.json');
}

/** Writes another household file beside a staged family's, and returns its path. */
export function writeHousehold(home, family, content) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  writeTree(home.path(family), { 'edited.json': text });
  return home.path(family, 'edited.json');
}

export const load = (home, file, { args = [], ...options } = {}) =>
  home.json(['household', 'load', file, ...args], options);

/** Loads a family on a computer that is in UTC, at `time` there. Returns its clock's setter. */
export async function loadFamily(home, family, time) {
  const setClock = fakeClock(home, 'UTC', time);
  await load(home, stageFamily(home, family));
  return setClock;
}
