// Nora plays, and speaks to Kept between phrases.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Device } from '../support/device.mjs';
import { listFiles } from '../support/files.mjs';
import { proven } from '../support/household.mjs';
import { generatePhrase } from '../support/jams/jam.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { joined, rest, stretched, transposed } from '../support/jams/passages.mjs';
import { Keyboard } from '../support/keyboard.mjs';
import { Home } from '../support/kept.mjs';
import { wavFile } from '../support/sound.mjs';
import { cadences, timelineNotes, tune } from '../support/tunes.mjs';
import { until } from '../support/until.mjs';
import { MON, SAT, THU, TUE, WED, Week } from '../support/week.mjs';

const TWENTY_MINUTES = 20 * 60;
const NOTES_A_CALL = 2000;

async function play(device, notes, until) {
  for (let first = 0; first < notes.length; first += NOTES_A_CALL) {
    await device.tap('ingest_timeline', {
      notes: timelineNotes(notes.slice(first, first + NOTES_A_CALL)),
    });
  }
  await device.tap('ingest_timeline', { until });
}

async function startJam(device) {
  const question = await device.say('Start a jam.', /record.*\?$/);
  assert.deepEqual([question.record, question.calls], [undefined, []]);
  const { record } = await device.say('yes');
  assert.ok(record, 'the page is told to record');
  return record;
}

test('Wednesday 19:00, Nora plays', async (t) => {
  const week = await Week.from(t, WED, '19:00');
  const nora = await week.browser('Nora');
  const library = async () =>
    JSON.parse((await week.owner.mcp.readResource({ uri: 'kept://jam' })).contents[0].text);
  const loops = Array(18).fill('loop');
  const { notes, ideas, duration } = tune(
    ...[...loops, 'third', ...loops, 'idea', ...loops, 'other', ...loops, 'loop'],
  );
  const [kept, ...missed] = ideas;

  await t.test('a no records nothing', async () => {
    await nora.say('Start a jam.');
    assert.equal((await nora.say('no')).record, undefined);
    assert.deepEqual((await library()).jams, []);
  });

  await t.test('what she kept is not offered as a miss', async () => {
    await startJam(nora);
    const isEarly = ({ start }) => start < kept.end;
    await play(nora, notes.filter(isEarly), kept.end);
    await nora.say('keep that', /marked/);
    await play(
      nora,
      notes.filter((note) => !isEarly(note)),
      duration,
    );
    const { near_misses: found } = await nora.tap('list_near_misses');
    assert.equal(found.length, 2);
    assert.ok(found.every(({ peak }) => peak > kept.end + 60));
  });

  await t.test('she hears each idea from just before it', async () => {
    const cuedIdea = async () => {
      const { from, to } = (await library()).cue;
      const idea = missed.find(
        ({ start, end }) => from <= start + 1 && start - from < 20 && to >= end - 1,
      );
      assert.ok(idea, `${from} to ${to} is none of ${JSON.stringify(missed)}`);
      return idea;
    };
    await nora.say('what did I just walk past?');
    const first = await cuedIdea();
    await nora.say('the other one');
    await nora.say('take me back');
    assert.notEqual(await cuedIdea(), first);
  });

  await t.test('the export is a MIDI file, and joins the nightly backup', async () => {
    proven(await week.owner.settled(await nora.say('export that')));
    const [moment] = (await nora.tap('session_summary')).moments;
    assert.ok((await nora.wire.get(moment.download_url)).text.startsWith('MThd'));

    await week.plugIn();
    await week.tom.tap('grant_recordings');
    await week.tom.say('back up my photos and kept moments every night', /Kept moments/);
    await week.tom.say('yes');
    week.goTo(THU, '01:30');
    proven(await week.untilReceipts('file_backup', 1));
    const copies = listFiles(week.disk).filter((path) => !path.includes('.kept/'));
    assert.equal(copies.filter((path) => path.endsWith('.mid')).length, 1);
  });

  await t.test(
    'twenty minutes of scales hold nothing, and silence ends the recording',
    async () => {
      week.setTime('19:00');
      const jam_id = await startJam(nora);
      const scale = [60, 62, 64, 65, 67, 69, 71, 72, 71, 69, 67, 65, 64, 62];
      const scales = Array.from({ length: TWENTY_MINUTES * 2 }, (_, n) => ({
        start: n / 2,
        end: n / 2 + 0.45,
        key: scale[n % scale.length],
        velocity: 70,
      }));
      await play(nora, scales, TWENTY_MINUTES);
      await nora.say('what did I just walk past?', /nothing stood out/i);
      week.setTime('19:11');
      assert.equal((await nora.tap('session_summary')).state, 'stopped');
      const { calls } = await nora.say('delete that jam', /for good\?/);
      assert.deepEqual(calls, []);
      proven(await week.owner.settled(await nora.say('yes')));
      assert.ok((await library()).jams.every((jam) => jam.jam_id !== jam_id));
    },
  );
});

test('Saturday 10:00, Nora looks back on her week, and leaves the keyboard on', async (t) => {
  const home = Home.create(t);
  const keyboard = new Keyboard(home).appear();
  const week = await Week.from(t, SAT, '10:00', { home, args: keyboard.args });
  const nora = await week.browser('Nora');
  const library = async () =>
    JSON.parse((await week.owner.mcp.readResource({ uri: 'kept://jam' })).contents[0].text);
  async function upload(name, bytes, played) {
    const path = `/api/jams?consent=yes&name=${name}&played=${played}`;
    return (await nora.wire.send('POST', path, bytes)).json.jam_id;
  }
  const hook = generatePhrase(11, 8, { alone: true });
  const jams = {};
  for (const [day, semitones, stretch, more] of [
    [MON, 0, 1, rest(0)],
    [TUE, 3, 0.9, cadences({ tonic: 38, mode: 'minor', bpm: 140 })],
    [WED, -2, 1.2, rest(0)],
    [THU, 5, 1.1, rest(0)],
  ]) {
    const played = joined(stretched(transposed(hook, semitones), stretch), rest(6), more);
    jams[day] = await upload('keys.mid', midiFile(played), day);
  }
  await until('the week to be searchable', async () => !(await nora.tap('search_jams')).pending);
  const activeJam = async () => (await nora.tap('session_summary')).jam_id;

  await t.test('she has played one idea on four days, and hears more like it', async () => {
    await nora.say('what do I keep coming back to?', /played this on (4|four) days/);
    assert.equal(await activeJam(), jams[THU]);
    await nora.say('more like this');
    assert.ok([MON, TUE, WED].map((day) => jams[day]).includes(await activeJam()));
  });

  await t.test('she asks by day, key and tempo', async () => {
    await nora.say('what did I play on Wednesday?');
    assert.equal(await activeJam(), jams[WED]);
    await nora.say('what did I play in D minor?', /D minor/);
    assert.equal(await activeJam(), jams[TUE]);
    await nora.say('what did I play on Monday?');
    await nora.say('what did I play at about 140 bpm?');
    assert.equal(await activeJam(), jams[TUE]);
  });

  await t.test('she saves a recording from expiring', async () => {
    const jam_id = await upload('memo.wav', wavFile(hook, 8000), SAT);
    await nora.tap('list_near_misses', { jam_id });
    await nora.say("don't let that recording expire");
    assert.equal((await nora.tap('session_summary', { jam_id })).saved, true);
  });

  await t.test('Kept listens once Tom has agreed, and plays back the last thing', async () => {
    await nora.say('are you listening to the keyboard?', /\bno\b|\bnot\b/i);
    await nora.say('always listen to the keyboard');
    if ((await week.waiting()).length === 0) await nora.say('yes');
    assert.equal((await library()).listening.on, false);
    const [{ plan_id, actions }] = await week.waiting();
    const yes = { plan_id, action_id: actions[0].action_id, approved: true };
    proven(await week.owner.settled(await week.tom.tap('execute_approved_action', yes)));
    await nora.say('are you listening to the keyboard?', /as Nora's/);

    await keyboard.connect();
    await keyboard.play(60, 62, 64, 67, 69, 67, 64, 62);
    const sitting = await until('a sitting', async () => (await library()).listening.jam_id);
    await nora.say('play the last thing I played');
    assert.equal((await library()).cue.jam_id, sitting);
    assert.equal((await nora.tap('session_summary')).made_by, 'Nora');
  });

  await t.test('a word to the kitchen speaker ends that', async () => {
    const speaker = await Device.speaker(week.server, {
      member: 'Kitchen',
      scopes: 'read,propose',
    });
    await speaker.say('stop listening to the keyboard');
    assert.equal((await library()).listening.on, false);
  });
});
