// What is stored of a jam, with whose consent, and what deleting it leaves.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { contentsOf, listFiles, sha256 } from '../support/files.mjs';
import {
  approve,
  ask,
  assertVerdict,
  propose,
  proven,
  step,
  yesTo,
} from '../support/household.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { wavFile } from '../support/sound.mjs';
import { assertFinds, Studio } from '../support/studio.mjs';
import { ONE_IDEA, TWO_IDEAS } from '../support/tunes.mjs';

const SOUND = wavFile(TWO_IDEAS, 8000);

async function assertTurnedAway(response, status, cause) {
  const body = await response.text();
  assert.equal(response.status, status, body);
  assert.match(JSON.parse(body).message, cause);
}

test('nothing is stored without consent, from a shared screen, or of a bad upload', async (t) => {
  const studio = await Studio.open(t);
  const { player, server } = studio;
  const before = studio.files();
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
  assert.deepEqual(studio.files(), before);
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
  const before = studio.files();
  const jam = await studio.upload('take.wav', SOUND);
  await player.settled(await player.call('export_seed', jam));

  const assistant = await studio.server.connect({ scopes: 'read,propose' });
  const plan = await assistant.call('control_jam', { ...jam, action: 'delete' });
  assert.equal(plan.actions[0].status, 'proposed');
  assert.equal((await studio.library()).jams.length, 1);
  proven(await player.settled(await player.call('execute_approved_action', yesTo(plan))));

  assert.deepEqual((await studio.library()).jams, []);
  assert.deepEqual(studio.files(), before);
  await player.refusal('list_near_misses', jam);
  assert.equal((await studio.fetch(`/api/jams/${jam.jam_id}/audio?from=0&to=5`)).status, 404);
});

test('a mark can be taken off again, and its idea is offered once more', async (t) => {
  const studio = await Studio.open(t);
  const { player } = studio;
  const jam = await studio.upload('keys.mid', midiFile(TWO_IDEAS));
  const [best] = (await player.call('list_near_misses', jam)).near_misses;
  const other = await player.call('control_jam', { action: 'keep', t: 3 });
  const kept = await player.call('control_jam', { action: 'keep', near_miss_id: best.id });
  assert.ok(other.t === 3 && kept.t >= best.approach && kept.t <= best.abandon);
  assert.equal((await player.call('list_near_misses')).near_misses.length, 1);

  await player.call('control_jam', { action: 'unkeep', t: kept.t });
  const summary = await player.call('session_summary');
  assert.deepEqual(summary.markers, [{ kind: 'capture', t: 3 }]);
  assertFinds(summary, TWO_IDEAS.ideas);

  await player.settled(await player.call('export_seed', { near_miss_id: best.id }));
  const { markers } = await player.call('session_summary');
  const exported = markers.find(({ kind }) => kind === 'export');
  for (const t of [exported.t, 55])
    await player.mcp.callTool({ name: 'control_jam', arguments: { action: 'unkeep', t } });
  assert.deepEqual((await player.call('session_summary')).markers, markers);
});

test('deleting a jam says which marks go with it, or saves them first as moments', async (t) => {
  const studio = await Studio.open(t);
  const { player } = studio;
  async function marked(name, bytes) {
    const jam = await studio.upload(name, bytes);
    for (const t of [20, 42]) await player.call('control_jam', { ...jam, action: 'keep', t });
    assert.equal((await player.call('session_summary', jam)).unexported_marks, 2);
    return jam;
  }
  const { action, receipt } = await studio.delete(await marked('lost.wav', SOUND));
  assert.match(action.summary, /\b(2|two) .*mark/);
  proven(receipt);

  for (const [name, bytes] of Object.entries({ 'a.wav': SOUND, 'a.mid': midiFile(TWO_IDEAS) })) {
    const jam = await marked(name, bytes);
    proven((await studio.delete(jam, { keep_moments: true })).receipt);
    const { state, moments } = await player.call('session_summary', jam);
    assert.deepEqual([state, moments.length], ['deleted', 2]);
    for (const [index, { from, to, path, download_url: url }] of moments.entries()) {
      const { start, end } = TWO_IDEAS.ideas[index];
      assert.ok(from <= start + 1 && to >= end - 2, `${name}: ${from} to ${to}`);
      assert.deepEqual(await studio.bytes(url), readFileSync(path));
    }
    assert.equal((await studio.fetch(`/api/jams/${jam.jam_id}/audio?from=0&to=5`)).ok, false);
  }
  assert.ok(!contentsOf(studio.home.data).includes(sha256(SOUND)));
  assert.deepEqual((await studio.search({})).results, []);
});

/** A jam with both its ideas exported. */
async function withTwoMoments(studio) {
  const jam = await studio.upload('take.wav', SOUND);
  const seeds = [];
  for (const { start: from, end: to } of TWO_IDEAS.ideas) {
    seeds.push(await studio.player.call('export_seed', { ...jam, from, to }));
    proven(await studio.player.settled(seeds.at(-1)));
  }
  return { jam, seeds, contents: seeds.map(({ path }) => readFileSync(path)) };
}

test('moments that were tidied or renamed are still downloaded, and go with their jam', async (t) => {
  const studio = await Studio.open(t);
  const { player } = studio;
  const { jam, seeds, contents } = await withTwoMoments(studio);
  const { folder } = await player.call('grant_recordings');
  renameSync(seeds[1].path, join(dirname(seeds[1].path), 'The good bit.wav'));
  const tidy = step('file_organize', { source_dir: folder });
  proven(await approve(player, await propose(player, tidy)));
  assert.ok(seeds.every(({ path }) => !existsSync(path)));
  writeFileSync(join(dirname(seeds[0].path), 'Not from this jam.wav'), wavFile(ONE_IDEA, 1000));

  const { moments } = await player.call('session_summary', jam);
  for (const [index, moment] of moments.entries()) {
    assert.ok(!moment.missing);
    assert.deepEqual(readFileSync(moment.path), contents[index]);
    for (const { download_url: url } of [moment, seeds[index]])
      assert.deepEqual(await studio.bytes(url), contents[index]);
  }
  proven((await studio.delete(jam)).receipt);
  assert.deepEqual(listFiles(dirname(seeds[0].path)), ['Not from this jam.wav']);
});

test('a moment that is nowhere to be found is called missing, and not called deleted', async (t) => {
  const studio = await Studio.open(t);
  const { jam, seeds } = await withTwoMoments(studio);
  const takenAway = join(studio.home.folder('Desktop'), 'idea.wav');
  renameSync(seeds[0].path, takenAway);

  const { moments } = await studio.player.call('session_summary', jam);
  assert.deepEqual(
    moments.map(({ missing }) => Boolean(missing)),
    [true, false],
  );
  await assertTurnedAway(await studio.fetch(seeds[0].download_url), 404, /moved|missing|no longer/);
  const { receipt } = await studio.delete(jam);
  assertVerdict(receipt, 'done-unverified');
  assert.match(JSON.stringify(receipt.steps), /could(n't| not) (be found|find)/);
  assert.deepEqual([existsSync(takenAway), existsSync(seeds[1].path)], [true, false]);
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
