// One journey through an off-site backup, whichever server holds it.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';

import { agree, within } from './backups.mjs';
import { numberedFiles, readTree, writeTree } from './files.mjs';
import { ask, assertHas, PHOTOS, proven, serveHousehold } from './household.mjs';
import { Home } from './kept.mjs';
import { run } from './process.mjs';
import { Wire } from './wire.mjs';

/** Has Kept make a recovery phrase, confirms it, and returns it. */
export async function confirmPhrase(wire) {
  const { phrase } = (await wire.send('POST', '/api/phrase', {})).json;
  assert.equal((await wire.send('POST', '/api/phrase/confirm', { phrase })).status, 200);
  return phrase;
}

/** A household with a recovery phrase. `add(place)` gives the reply to adding a place called Attic. */
export async function householdWithPhrase(t, options) {
  const photos = { ...PHOTOS, ...within('Wedding', numberedFiles(8)) };
  const household = await serveHousehold(t, { photos, ...options });
  const wire = await Wire.to(household.server);
  const phrase = await confirmPhrase(wire);
  const add = (place) => wire.send('POST', '/api/off-site', { name: 'Attic', ...place });
  return { ...household, wire, phrase, add };
}

/** Backs up twice, loses a folder and gets it back. */
export async function backUpAndRestore({ owner, photos }) {
  assertHas(proven(await ask(owner, 'back up my photos to Attic')), { copied: 10 });
  writeTree(photos, { 'beach.jpg': 'cropped', 'odd [name]*.jpg': 'fresh' });
  assertHas(proven(await ask(owner, 'back up my photos to Attic')), { copied: 2, carried_over: 9 });
  const all = readTree(photos);
  fs.rmSync(join(photos, 'Wedding'), { recursive: true });
  proven(await agree(owner, 'restore the Wedding folder'));
  assert.deepEqual(readTree(photos), all);
}

/** Plain restic, given only the phrase and `reach` ({ env, flags }), restores the folder. */
export async function assertResticRestores({ home, photos, phrase }, { env, flags = [] }) {
  const out = home.path('by restic');
  const { code, stderr } = await run(
    ['restic', ...flags, '--no-cache', 'restore', 'latest', '--target', out],
    {
      env: { ...home.env, RESTIC_PASSWORD: phrase, ...env },
    },
  );
  assert.equal(code, 0, stderr);
  assert.deepEqual(readTree(out), readTree(photos));
}

/** A new computer gets the household back from `flags` with the phrase, and with no other. */
export async function recoverElsewhere(t, { phrase }, flags, env = {}) {
  const home = Home.create(t);
  const wrong = await home.json(['recover', ...flags], {
    code: 1,
    env: { ...env, KEPT_PHRASE: 'not the phrase' },
  });
  assert.match(wrong.error, /does not open with that recovery phrase/);
  await home.json(['recover', ...flags], { env: { ...env, KEPT_PHRASE: phrase } });
  return home;
}
