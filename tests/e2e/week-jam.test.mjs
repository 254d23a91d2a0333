// Wednesday evening: Nora plays, and speaks to Kept between phrases.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { listFiles } from '../support/files.mjs';
import { proven } from '../support/household.mjs';
import { timelineNotes, tune } from '../support/tunes.mjs';
import { THU, WED, Week } from '../support/week.mjs';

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
      assert.deepEqual((await nora.say('delete that jam', /for good\?/)).calls, []);
      proven(await week.owner.settled(await nora.say('yes')));
      assert.ok((await library()).jams.every((jam) => jam.jam_id !== jam_id));
    },
  );
});
