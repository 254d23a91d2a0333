// What is stored of a jam, with whose consent, and for how long.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

import { fakeClock } from '../support/clock.mjs';
import { contentsOf, listFiles, sha256 } from '../support/files.mjs';
import { ask, proven, yesTo } from '../support/household.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { wavFile } from '../support/sound.mjs';
import { Studio } from '../support/studio.mjs';
import { ONE_IDEA, TWO_IDEAS } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';

const SOUND = wavFile(TWO_IDEAS, 8000);

/** Every file in the data folder, apart from the database and the receipts' manifests. */
const filesOf = ({ home }) =>
  listFiles(home.data).filter((name) => !/\.(db|sqlite)|^manifests\//.test(name));

async function assertTurnedAway(response, status, cause) {
  const body = await response.text();
  assert.equal(response.status, status, body);
  assert.match(JSON.parse(body).message, cause);
}

test('nothing is stored without consent, from a shared screen, or of a bad upload', async (t) => {
  const studio = await Studio.open(t);
  const { player, server } = studio;
  const before = filesOf(studio);
  assert.match(await player.refusal('start_session', { consent: false }), /consent/);
  assert.match(await player.refusal('start_session', { fixture: 'neon-corridor' }), /consent/);
  await player.refusal('ingest_timeline', { notes: [{ start: 0, duration: 1, pitch: 60 }] });
  const tune = midiFile(ONE_IDEA);
  await assertTurnedAway(await studio.fetch('/api/jams?name=a.mid', tune), 403, /consent/);

  const upload = '/api/jams?consent=yes&name=notes.wav';
  await assertTurnedAway(await studio.fetch(upload, 'milk, eggs'), 400, /notes\.wav.*not music/);
  await assertTurnedAway(await studio.fetch(upload, SOUND.subarray(0, 20)), 400, /notes\.wav/);
  await player.call('add_member', { name: 'Kitchen', role: 'screen' });
  const screen = await Studio.at(server, { member: 'Kitchen', scopes: 'read,propose' });
  assert.match(await screen.player.refusal('start_session', { consent: true }), /screen/);
  await assertTurnedAway(await screen.fetch(upload, tune), 403, /screen/);
  const reader = await Studio.at(server, { scopes: 'read' });
  assert.equal((await reader.fetch(upload, tune)).status, 403);

  assert.deepEqual((await studio.library()).jams, []);
  assert.deepEqual(filesOf(studio), before);
});

test('a recording is heard only with a credential of its own household', async (t) => {
  const studio = await Studio.open(t);
  const jam = await studio.upload('../Nora/take <1>.wav', SOUND);
  const seed = await studio.player.call('export_seed', jam);
  await studio.player.settled(seed);
  assert.ok(seed.path.startsWith(studio.home.data) && !seed.path.includes('..'));
  const demo = await Studio.at(studio.server, { demo: true });
  const page = `/api/jams/${jam.jam_id}`;
  for (const path of [page, `${page}/audio?from=0&to=5`, seed.download_url]) {
    await studio.bytes(path);
    assert.equal((await fetch(new URL(path, studio.server.url))).status, 401);
    assert.equal((await demo.fetch(path)).status, 404);
  }
});

test('a jam is deleted whole, and an assistant can only propose that', async (t) => {
  const studio = await Studio.open(t);
  const { player } = studio;
  const before = filesOf(studio);
  const jam = await studio.upload('take.wav', SOUND);
  await player.settled(await player.call('export_seed', jam));

  const assistant = await studio.server.connect({ scopes: 'read,propose' });
  const plan = await assistant.call('control_jam', { ...jam, action: 'delete' });
  assert.equal(plan.actions[0].status, 'proposed');
  assert.equal((await studio.library()).jams.length, 1);
  proven(await player.settled(await player.call('execute_approved_action', yesTo(plan))));

  assert.deepEqual((await studio.library()).jams, []);
  assert.deepEqual(filesOf(studio), before);
  await player.refusal('list_near_misses', jam);
  assert.equal((await studio.fetch(`/api/jams/${jam.jam_id}/audio?from=0&to=5`)).status, 404);
});

test("recordings expire after the owner's period, and kept moments stay", async (t) => {
  let setClock;
  let studio = await Studio.open(
    t,
    (home) => (setClock = fakeClock(home, 'UTC', '2026-10-21 19:00')),
  );
  const { home } = studio;
  const jam = await studio.upload('take.wav', SOUND);
  const seed = await studio.player.call('export_seed', jam);
  await studio.player.settled(seed);
  await studio.player.call('control_jam', { ...jam, action: 'keep', t: 5 });
  await studio.player.call('set_jam_retention', { days: 7 });
  const adult = await studio.server.connect({ scopes: 'read,propose,approve' });
  assert.ok(!adult.tools.has('set_jam_retention'));

  setClock('2026-10-27 19:00');
  const fresh = await studio.upload('fresh.mid', midiFile(ONE_IDEA));
  assert.equal((await studio.player.call('session_summary', jam)).state, 'stopped');
  await studio.server.stop();
  setClock('2026-10-28 19:05');
  studio = await Studio.at(await home.serve());
  const summary = await until('the recording to expire', async () => {
    const { jams } = await studio.library();
    const expired = jams.some(({ state }) => state === 'expired');
    return expired && studio.player.call('session_summary', jam);
  });

  assert.equal(summary.state, 'expired');
  assert.equal(summary.moments.length, 2, 'the export, and what was only marked');
  assert.ok(summary.moments.every(({ path }) => existsSync(path)));
  assert.deepEqual(await studio.bytes(seed.download_url), readFileSync(seed.path));
  const stored = filesOf(studio).map((name) => sha256(readFileSync(`${home.data}/${name}`)));
  assert.ok(!stored.includes(sha256(SOUND)));
  assert.equal((await studio.player.call('list_near_misses', fresh)).near_misses.length, 1);
});

test('kept moments can be granted and backed up like any other folder', async (t) => {
  const studio = await Studio.open(t);
  const { home, player } = studio;
  const seed = await player.call('export_seed', await studio.upload('take.wav', SOUND));
  await player.settled(seed);
  await player.call('grant_folder', { path: home.folder('Backup'), role: 'backup' });
  const { folder } = await player.call('grant_recordings');
  proven(await ask(player, `Back up ${folder}`));
  assert.ok(contentsOf(home.path('Backup')).includes(sha256(readFileSync(seed.path))));
});
