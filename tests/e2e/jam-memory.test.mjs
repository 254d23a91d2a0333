// search_jams: by date, key and tempo, by tune, and for what a player keeps coming back to.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fakeClock } from '../support/clock.mjs';
import { assertHas, proven } from '../support/household.mjs';
import { generatePhrase, generateScales } from '../support/jams/jam.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { generateMonth, isAt } from '../support/jams/month.mjs';
import { joined, rest, stretched, transposed } from '../support/jams/passages.mjs';
import { wavFile } from '../support/sound.mjs';
import { assertNear, daysAgo, Studio } from '../support/studio.mjs';
import { cadences } from '../support/tunes.mjs';

const HOOK = generatePhrase(11, 8, { alone: true });
const RIFF = generatePhrase(12, 8, { alone: true });
const D_MINOR = cadences({ tonic: 38, mode: 'minor', bpm: 90 });

const idOf = ({ start, end }) => `part_${start.toFixed(1)}-${end.toFixed(1)}`;
const pluck = ({ results }, field) => results.map((result) => result[field]);

let fillersUsed = 0;

/** Uploads `phrase` between two that are never played again, and says where it is. */
async function plant(studio, phrase, date) {
  const filler = () => generatePhrase(1000 + fillersUsed++, 12);
  const played = joined(filler(), rest(1), phrase, rest(1), filler());
  return { ...(await studio.upload('keys.mid', midiFile(played), date)), ...played.spans[2], date };
}

function assertAt(result, playing) {
  assertHas(result, { jam_id: playing.jam_id, date: playing.date });
  assert.ok(isAt(result, playing), `${result.from} to ${result.to} for ${JSON.stringify(playing)}`);
}

test('takes are found by date, key and tempo, newest first', async (t) => {
  const studio = await Studio.open(t, (home) => {
    fakeClock(home, 'America/Los_Angeles', '2026-10-21 22:30');
  });
  const { home, player } = studio;
  const twoTakes = joined(D_MINOR, rest(8), cadences({ tonic: 34, mode: 'major', bpm: 112 }));
  await studio.upload('two.mid', midiFile(twoTakes), '2026-10-05');
  await studio.upload('tonight.mid', midiFile(cadences({ tonic: 38, mode: 'major', bpm: 120 })));
  const sound = wavFile(cadences({ tonic: 42, mode: 'major', bpm: 100 }), 11_025);
  await player.call('grant_folder', {
    path: home.folder('Old', { 'a.wav': sound }),
    role: 'files',
  });
  await player.call('start_session', {
    consent: true,
    path: home.path('Old/a.wav'),
    played: '2025-03-01',
  });

  const all = await studio.search({});
  assert.deepEqual(pluck(all, 'key'), ['D major', 'B flat major', 'D minor', 'F sharp major']);
  assert.deepEqual(pluck(all, 'tempo'), [120, 112, 90, 100]);
  assert.deepEqual(pluck(all, 'date'), ['2026-10-21', '2026-10-05', '2026-10-05', '2025-03-01']);
  assertNear(all.results[1].from, twoTakes.spans[2].start, 0.5);
  for (const [args, tempos] of [
    [{ from: '2026-10-21', to: '2026-10-21' }, [120]],
    [{ from: '2026-10-22' }, []],
    [{ from: '2026-10-05', to: '2026-10-20' }, [112, 90]],
    [{ to: '2026-10-04' }, [100]],
    [{ key: 'D minor' }, [90]],
    [{ key: 'd' }, [120, 90]],
    [{ key: 'Bb' }, [112]],
    [{ key: 'A sharp major' }, [112]],
    [{ key: 'f# major' }, [100]],
    [{ key: 'B' }, []],
    [{ tempo: 85 }, [90]],
    [{ tempo: 80 }, []],
    [{ min_tempo: 100, max_tempo: 112 }, [112, 100]],
    [{ key: 'D', min_tempo: 100, from: '2026-10-01' }, [120]],
  ]) {
    const found = await studio.search(args);
    assert.deepEqual(
      [pluck(found, 'tempo'), found.total],
      [tempos, tempos.length],
      JSON.stringify(args),
    );
  }
  assertHas(await studio.search({ limit: 1 }), { results: all.results.slice(0, 1), total: 4 });

  for (const args of [
    { key: 'H minor' },
    { from: 'a while ago' },
    { to: '2026-02-30' },
    { limit: 51 },
  ])
    assert.match(await player.refusal('search_jams', args), new RegExp(Object.keys(args)[0], 'i'));
  const undated = await studio.fetch('/api/jams?consent=yes&played=last-week', midiFile(D_MINOR));
  assert.equal(undated.status, 400);
  const dated = (await studio.library()).jams.map((jam) => [jam.name, Boolean(jam.dated)]);
  assert.deepEqual(Object.fromEntries(dated), {
    'two.mid': true,
    'tonight.mid': false,
    'a.wav': true,
  });
});

test('a tune is remembered across days, in any key and at any tempo', async (t) => {
  const studio = await Studio.open(t);
  const moves = [
    [0, 1],
    [5, 0.75],
    [-4, 1.35],
    [2, 1.1],
  ];
  const hooks = [];
  for (const [index, [semitones, stretch]] of moves.entries())
    hooks.push(
      await plant(studio, stretched(transposed(HOOK, semitones), stretch), daysAgo(20 - 5 * index)),
    );
  const riffs = [await plant(studio, RIFF, daysAgo(9)), await plant(studio, RIFF, daysAgo(2))];
  const onOneDay = generatePhrase(13, 8, { alone: true });
  for (let sitting = 0; sitting < 5; sitting++) await plant(studio, onOneDay, daysAgo(3));
  for (let day = 1; day <= 6; day++)
    await studio.upload('scales.mid', midiFile(generateScales(day, 40).performance), daysAgo(day));
  const likeTheFirst = { find: 'similar', jam_id: hooks[0].jam_id, near_miss_id: idOf(hooks[0]) };

  await t.test('what recurs is counted in days, and scales do not count', async () => {
    const found = await studio.search({ find: 'recurring' });
    assert.deepEqual(pluck(found, 'days'), [4, 2]);
    assert.match(found.speech, /^You've played this on 4 days/);
    const [hook, riff] = found.results;
    assertAt(hook, hooks[3]);
    assertAt(riff, riffs[1]);
    assert.equal(hook.playings.length, 4);
    hook.playings.forEach((playing, index) => assertAt(playing, hooks[3 - index]));
  });

  await t.test('dates narrow what recurs', async () => {
    const found = await studio.search({ find: 'recurring', to: hooks[2].date });
    assert.deepEqual(pluck(found, 'days'), [3]);
    assertAt(found.results[0], hooks[2]);
  });

  await t.test('more like this gives the other playings, and how far each was moved', async () => {
    const found = await studio.search(likeTheFirst);
    const likeness = pluck(found, 'likeness');
    assert.deepEqual(
      likeness,
      [...likeness].sort((a, b) => b - a),
    );
    for (const index of [1, 2, 3]) {
      const result = found.results.slice(0, 3).find(({ jam_id: id }) => id === hooks[index].jam_id);
      assertAt(result, hooks[index]);
      assert.equal(result.transposed, moves[index][0]);
      assert.ok(result.likeness > 0.8 && result.likeness <= 1, `${result.likeness}`);
    }
    const narrowed = await studio.search({
      ...likeTheFirst,
      from: hooks[3].date,
      to: hooks[3].date,
    });
    assertAt(narrowed.results[0], hooks[3]);
    assert.ok(pluck(narrowed, 'date').every((date) => date === hooks[3].date));
  });

  await t.test(
    'a search selects its first result, and "the other one" goes through the rest',
    async () => {
      const { player } = studio;
      const { results } = await studio.search({ ...likeTheFirst, limit: 3 });
      for (const [index, { jam_id, id }] of results.entries()) {
        const heard = await player.call('resume_near_miss', { next: index > 0 });
        assert.deepEqual([heard.jam_id, heard.near_miss.id], [jam_id, id]);
      }
      await studio.search({ find: 'recurring', select: false });
      const seed = await player.call('export_seed');
      proven(await player.settled(seed));
      assert.equal(seed.jam_id, results[2].jam_id);
      assert.ok(
        pluck(await studio.search({ find: 'similar' }), 'jam_id').includes(hooks[0].jam_id),
      );
    },
  );

  await t.test('a restart forgets nothing, and a deleted jam is forgotten', async () => {
    const { results } = await studio.search({ find: 'recurring' });
    await studio.server.kill();
    await studio.restart();
    assert.deepEqual((await studio.search({ find: 'recurring' })).results, results);

    for (const { jam_id } of [hooks[3], riffs[0]])
      proven((await studio.delete({ jam_id })).receipt);
    const found = await studio.search({ find: 'recurring' });
    assert.deepEqual(pluck(found, 'days'), [3]);
    assertAt(found.results[0], hooks[2]);
    assert.ok(!pluck(await studio.search(likeTheFirst), 'jam_id').includes(hooks[3].jam_id));
  });

  await t.test('a jam that is still being played counts too', async () => {
    const { jam_id } = await studio.play(transposed(HOOK, -1));
    assertHas((await studio.search({ find: 'recurring' })).results[0], { jam_id, days: 4 });
  });
});

test('a loosely played phrase stands out of a fortnight of other playing', async (t) => {
  const studio = await Studio.open(t);
  const planted = [];
  for (const [day, sitting] of generateMonth(1, { days: 14 }).entries()) {
    const date = daysAgo(14 - day);
    const jam = await studio.upload('keys.mid', midiFile(sitting), date);
    const part = sitting.parts.find(({ role }) => role === 'planted');
    if (part) planted.push({ ...jam, ...part, date });
  }
  const [first] = (await studio.search({ find: 'recurring' })).results;
  assertAt(first, planted.at(-1));
  assert.equal(first.days, planted.length);
});

test('with no tune to follow, a search says so', async (t) => {
  const studio = await Studio.open(t);
  for (const find of ['takes', 'recurring'])
    assertHas(await studio.search({ find }), { results: [], total: 0 });
  await studio.player.refusal('search_jams', { find: 'similar' });

  const drums = midiFile({
    notes: HOOK.notes.map((note) => ({ ...note, key: note.key - 36, channel: 9 })),
  });
  for (const [name, bytes] of Object.entries({
    'a.wav': wavFile(HOOK, 8000),
    'drums.mid': drums,
  })) {
    await studio.upload(name, bytes, daysAgo(2));
    const jam = await studio.upload(name, bytes, daysAgo(1));
    const like = { find: 'similar', ...jam, near_miss_id: 'last' };
    assert.match(await studio.player.refusal('search_jams', like), /MIDI|tune|melody/);
  }
  assert.equal((await studio.search({})).total, 4);
  assert.equal((await studio.search({ find: 'recurring' })).total, 0);
});

test('a child searches only their own jams, and the demo household none of the real ones', async (t) => {
  const studio = await Studio.open(t);
  const nora = await studio.join('Nora', 'child');
  const theirs = [await plant(studio, HOOK, daysAgo(5)), await plant(studio, HOOK, daysAgo(4))];
  const hers = [await plant(nora, HOOK, daysAgo(3)), await plant(nora, HOOK, daysAgo(2))];
  const like = ({ jam_id, ...span }) => ({ find: 'similar', jam_id, near_miss_id: idOf(span) });
  await studio.search({ find: 'recurring' });

  for (const args of [{}, { find: 'recurring' }, like(hers[0])]) {
    const found = await nora.search(args);
    assert.ok(pluck(found, 'jam_id').includes(hers[1].jam_id));
    assert.ok(theirs.every(({ jam_id: id }) => !JSON.stringify(found).includes(id)));
  }
  assertHas(await nora.search({}), { total: 2 });
  assert.deepEqual(pluck(await nora.search({ find: 'recurring' }), 'days'), [2]);
  await nora.player.refusal('search_jams', like(theirs[0]));
  assertHas(await studio.search({}), { total: 4 });
  assert.deepEqual(pluck(await studio.search({ player: 'Nora' }), 'jam_id'), [
    hers[1].jam_id,
    hers[0].jam_id,
  ]);
  assertHas(await nora.search({ player: 'Owner' }), { total: 0 });
  const demo = await Studio.at(studio.server, { demo: true });
  for (const find of ['takes', 'recurring'])
    assert.deepEqual((await demo.search({ find })).results, []);
});
