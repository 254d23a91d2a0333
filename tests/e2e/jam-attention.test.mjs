// Which jam and idea a player means, as they search, play on and change their mind.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { Device } from '../support/device.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { Keyboard } from '../support/keyboard.mjs';
import { daysAgo, Studio } from '../support/studio.mjs';
import { ONE_IDEA, timelineNotes, TWO_IDEAS } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';

const TUNE = [60, 62, 64, 65, 67, 69, 71, 72];

/** A room with a keyboard, an open page, and one old jam from yesterday. */
async function room(t) {
  let keyboard;
  const studio = await Studio.open(t, (home) => {
    keyboard = new Keyboard(home).appear();
    return { args: keyboard.args };
  });
  const page = await Device.browser(studio.server, studio.server.signInUrl);
  const old = await studio.upload('Song for Mum.mid', midiFile(ONE_IDEA), daysAgo(1));
  const jams = async () => (await studio.library()).jams;
  const listen = async () => {
    await studio.listen();
    await keyboard.connect();
  };
  /** Gives the sitting once its record has all that was played. */
  const play = async () => {
    const sitting = async () => (await jams()).find((jam) => jam.state === 'recording' && jam.from_keyboard);
    const before = await sitting().then((jam) => (jam ? studio.notesOf(jam) : []));
    await keyboard.play(...TUNE);
    return until('the playing to be stored', async () => {
      const jam = await sitting();
      return jam && (await studio.notesOf(jam)).length === before.length + TUNE.length && jam;
    });
  };
  return { studio, page, old, jams, listen, play };
}

describe('what is meant', { concurrency: 4 }, () => {
  test('"delete that jam" names its jam, and deletes no other that begins meanwhile', async (t) => {
    const { page, old, jams, listen, play } = await room(t);
    await listen();
    await page.say('what did I play yesterday');
    const first = await play();
    await page.say('delete that jam', /is Keyboard/);
    await page.say('no');

    await page.say('what did I play yesterday');
    await page.say('delete that jam', /is Song for Mum, 38 seconds long/);
    await play();
    await page.say('yes', /deleted/);
    const left = (await jams()).map(({ jam_id: id }) => id);
    assert.deepEqual([left.includes(old.jam_id), left.includes(first.jam_id)], [false, true]);
  });

  test('on a speaker, a kept moment is of the keyboard, and is exported or undone', async (t) => {
    const { studio, listen, play } = await room(t);
    await listen();
    const speaker = await Device.speaker(studio.server, {});
    await speaker.say('start a jam');
    await speaker.say('yes', /listening to the keyboard/);
    const { jam_id } = await play();
    const summary = () => studio.player.call('session_summary', { jam_id });
    await speaker.say('keep that', /marked/);
    await speaker.say('undo that', /no longer marked/);
    assert.deepEqual((await summary()).markers, []);

    await speaker.say('play the last thing I played');
    await play();
    await speaker.say('keep that');
    const { markers, duration } = await summary();
    assert.ok(markers[0].t > duration - 0.1, `${markers[0].t} is the end of ${duration}`);
    await studio.player.settled(await speaker.say('export that'));
    assert.ok((await summary()).moments[0].to > duration - 0.1);
  });

  test('a search leaves the jam that is being recorded as the one to stop and to feed', async (t) => {
    const { studio, page, old, jams } = await room(t);
    await page.say('start a jam');
    const { record } = await page.say('yes');
    await page.tap('ingest_timeline', { jam_id: record, notes: timelineNotes(TWO_IDEAS.notes) });
    await page.say('what did I play yesterday');
    const notes = [{ start: 100, duration: 1, pitch: 60 }];
    assert.equal((await page.tap('ingest_timeline', { notes })).jam_id, record);
    await page.say('stop recording', /stopped listening/);
    assert.ok((await jams()).every(({ state }) => state === 'stopped'));
    assert.equal((await studio.notesOf(old)).length, ONE_IDEA.notes.length);
  });

  test('"the other one" plays the next result, past one that has been deleted', async (t) => {
    const { studio, page } = await room(t);
    const [gone, oldest] = [
      await studio.upload('b.mid', midiFile(ONE_IDEA), daysAgo(2)),
      await studio.upload('c.mid', midiFile(ONE_IDEA), daysAgo(3)),
    ];
    await page.say('what did I play in C major', /3 takes/);
    await studio.delete(gone);
    await page.say('the other one', /is from/);
    assert.equal((await studio.library()).cue.jam_id, oldest.jam_id);
  });

  test('once the latest sitting is deleted, the one before it answers', async (t) => {
    const { studio, page, listen, play } = await room(t);
    await listen();
    const { jam_id } = await play();
    await studio.player.call('control_jam', { jam_id, action: 'stop' });
    await studio.delete({ jam_id: (await play()).jam_id });
    assert.equal((await page.tap('list_near_misses')).jam_id, jam_id);
  });

  test('a child who says stop is told of the keyboard, and can end that too', async (t) => {
    const { studio, listen, play } = await room(t);
    await listen();
    await play();
    await studio.player.call('add_member', { name: 'Mia', role: 'child' });
    const scopes = 'read,report,propose';
    const mia = await Device.speaker(studio.server, { member: 'Mia', scopes });
    await mia.say('stop recording', /still record the keyboard.*stop that too\?/);
    await mia.say('no');
    await mia.say('start a jam');
    await mia.say('yes', /can't hear through this device/);
    await mia.say('keep that', /haven't heard anything/);
    await mia.say('stop recording');
    await mia.say('yes', /stopped listening to the keyboard/);
    assert.equal((await studio.library()).listening.on, false);
  });

  test('a consent that was called off, ended offline or restored is not in force', async (t) => {
    const { studio, listen } = await room(t);
    const { home, player } = studio;
    const { plan_id } = await player.call('listen_to_keyboard', { on: true });
    await player.call('listen_to_keyboard', { on: false });
    assert.equal((await player.call('list_plans', { plan_id })).plans[0].actions[0].status, 'stale');

    await listen();
    await home.json(['export', home.path('export')]);
    await player.call('set_module_offline', { module: 'jam', offline: true });
    await player.settled(await player.call('listen_to_keyboard', { on: false }));
    await player.call('set_module_offline', { module: 'jam', offline: false });
    assert.equal((await studio.library()).listening.on, false);

    const restored = { env: { KEPT_DATA: home.path('restored') } };
    await home.json(['import', home.path('export')], restored);
    assert.equal((await home.json(['call', 'listen_to_keyboard'], restored)).listening.on, false);
    const { attention } = await home.json(['call', 'get_today'], restored);
    assert.match(attention.find(({ page }) => page === 'jam').text, /restored/);
  });

  test('one path that is no keyboard silences no other', async (t) => {
    let keyboard;
    const studio = await Studio.open(t, (home) => {
      keyboard = new Keyboard(home).appear();
      return { args: ['--midi', home.folder('folder'), ...keyboard.args] };
    });
    const page = await Device.browser(studio.server, studio.server.signInUrl);
    await page.tap('listen_to_keyboard', { on: true });
    await keyboard.connect();
    await keyboard.play(...TUNE);
    const { problem } = await until('a sitting', async () => {
      const { listening } = await studio.library();
      return listening.jam_id && listening;
    });
    assert.match(problem, /folder is not a MIDI device/);
  });

  test('a jam of one hit, or with an impossible tempo, is exported as it was played', async (t) => {
    const studio = await Studio.open(t);
    const { player } = studio;
    const fast = midiFile({ ...ONE_IDEA, tempos: [{ start: 0, bpm: 6000 }] });
    const { from, to, tempo } = await player.call('export_seed', await studio.upload('a', fast));
    assert.deepEqual([from, to].map(Math.round), [16, 22]);
    assert.ok([60, 120].includes(Math.round(tempo)), `${tempo} is the beat, or half of it`);

    await player.call('start_session', { consent: true });
    await player.call('ingest_timeline', { notes: [{ start: 0, duration: 0.02, pitch: 38 }] });
    assert.equal((await player.call('export_seed', { format: 'json' })).notes.length, 1);
  });
});
