// How utterances are read, by `kept say --dry-run`.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fromLines } from '../support/departure.mjs';
import { load, stageFamily } from '../support/families.mjs';
import { readText } from '../support/files.mjs';
import { Home } from '../support/kept.mjs';
import { projectRoot } from '../support/process.mjs';
import { casesIn, missesIn, readingsOf } from '../support/speech.mjs';

/** The intent, and any slots, of each example in docs/voice.md. */
const MANUAL = {
  'What do I need to know?': ['today'],
  "What's on tomorrow?": ['agenda'],
  'What have you done this week?': ['receipt.list'],
  'How are we doing?': ['departure.status'],
  'Lunches are done.': ['departure.done'],
  'Leo is still getting dressed.': ['departure.started', { who: ['Leo'], task: 'Get dressed' }],
  'Skip feeding the cat.': ['departure.drop', { task: 'Feed the cat' }],
  'Priya is making the lunches today.': ['departure.hand_over', { who: ['Priya'] }],
  "Bathroom's taken till ten to eight.": ['departure.block', { until: '07:50' }],
  'What are our options?': ['departure.choices'],
  "We've left.": ['departure.left'],
  'No school tomorrow.': ['departure.skip'],
  'Leo is sick.': ['person.sick', { who: ['Leo'] }],
  "I'm in Belfast Monday to Thursday.": ['person.away', { from: '2027-01-18', to: '2027-01-21' }],
  "I can't do pickup on Friday.": ['run.cannot', { who: ['Tom'], date: '2027-01-15' }],
  'Can Gran get the kids?': ['run.ask', { who: ['Gran'] }],
  'Any clashes this week?': ['week.check'],
  'Put the dentist in for Friday at half three.': ['event.add', { time: '15:30' }],
  'When is gymnastics?': ['event.when'],
  'Move gymnastics to eleven.': ['event.move', { time: '11:00' }],
  'Cancel gymnastics.': ['event.cancel'],
  'Remind me at eight to sign the slip.': ['reminder.add', { time: '08:00' }],
  'Tell Tom that dinner is at six.': ['message.send', { words: 'Dinner is at six.' }],
  "Train's 25 minutes late.": ['disruption.commute', { minutes: 25 }],
  "Meeting's running over by forty minutes.": ['disruption.meeting_overrun', { minutes: 40 }],
  'The cheaper one.': ['option.cheaper'],
  'Jordan says yes.': ['pickup.answer'],
  "I'm on time now.": ['delay.over'],
  'Gran has him.': ['pickup.collected'],
  'Start a jam.': ['jam.start'],
  'Keep that.': ['jam.mark'],
  'What did I just walk past?': ['jam.near_misses'],
  'The other one.': ['jam.other'],
  'Take me back.': ['jam.resume'],
  'Play the last thing I played.': ['jam.last'],
  'What do I keep coming back to?': ['jam.recurring'],
  'More like this.': ['jam.similar'],
  'What did I play on Tuesday?': ['jam.search', { date: '2027-01-12' }],
  'Always listen to the keyboard.': ['jam.listen'],
  'Export that.': ['jam.export'],
  'Delete that jam.': ['jam.delete'],
  'Back up my photos every night.': ['task.schedule'],
  'Are my photos backed up?': ['backup.status'],
  'Tidy Downloads.': ['task.organize'],
  'I deleted the birthday photo.': ['task.restore'],
  'Is my backup still good?': ['task.verify'],
  'Finish the tidy-up.': ['task.finish'],
  'Turn off the nightly backup.': ['task.unschedule'],
  'Yes.': ['approve'],
  'No.': ['decline'],
  'Undo that.': ['undo'],
  'Did that work?': ['receipt.last'],
};

test('the reader', async (t) => {
  const home = Home.create(t);
  const family = Home.create(t);
  const flags = ['--now', '2027-01-12T07:20'];
  await load(family, stageFamily(family, 'leeds'), { args: flags });

  await t.test('gets 85% of held-out wording right, in intent and slots', async () => {
    const cases = casesIn('held-out');
    const misses = await missesIn(home, cases);
    assert.ok(misses.length <= 0.15 * cases.length, JSON.stringify(misses, null, 1));
  });

  await t.test('acts on no unrelated talk', async () => {
    assert.deepEqual(await missesIn(home, casesIn('unrelated')), []);
  });

  await t.test('understands every example in the manual', async () => {
    const [table] = /\| About \| Say \|[^]+?\n\n/.exec(readText(projectRoot, 'docs/voice.md'));
    const examples = [...table.matchAll(/"(.+?)"/g)].map(([, text]) => text);
    assert.deepEqual(examples.sort(), Object.keys(MANUAL).sort(), 'each example has its meaning');
    const cases = Object.entries(MANUAL).map(([text, [intent, slots = {}]]) => ({
      text,
      intent,
      slots,
    }));
    const asTom = [...flags, '--as', 'Tom'];
    assert.deepEqual(await missesIn(family, cases, asTom), []);
    const readings = await readingsOf(family, cases, asTom);
    assert.deepEqual(
      cases.filter((_, index) => readings[index].doubt === 'sureness'),
      [],
    );
  });

  for (const name of ['slots', 'negations']) {
    await t.test(`reads every case of ${name}`, async () => {
      assert.deepEqual(await missesIn(home, casesIn(name)), []);
    });
  }

  await t.test('takes a range whose first day has lost its ending, and no stranger for us', async () => {
    const cases = ["I'm in Belfast 18 to 21st.", "Ayla's school has got no school on Friday"];
    const [away, closed] = await readingsOf(
      family,
      cases.map((text) => ({ text })),
      flags,
    );
    assert.deepEqual([away.slots.from, away.slots.to], ['2027-01-18', '2027-01-21']);
    assert.equal(closed.doubt, 'who');
  });

  await t.test('splits a sentence only where it holds two requests', async () => {
    const cases = casesIn('two-requests');
    const heard = (await readingsOf(family, cases, flags)).map((first, index) => ({
      text: cases[index].text,
      intents: [first, ...first.then].map(({ intent }) => intent),
    }));
    assert.deepEqual(heard, cases);
  });

  await t.test('takes no-break spaces, and any ending of a line', async () => {
    const input = 'we\u00A0need to leave at 8:15\u202FAM\rundo that\r\nyes\n';
    const { stdout } = await home.run(['say', '--dry-run'], { input });
    assert.deepEqual(fromLines(stdout), [
      { intent: 'departure.deadline', slots: { time: '08:15' }, then: [], asks: false },
      { intent: 'undo', slots: {}, then: [], asks: false },
      { intent: 'approve', slots: {}, then: [], asks: false },
    ]);
  });

  await t.test('answers every line, however odd, and does nothing', async () => {
    const lines = ['', '   ', '?!', '\u{1F3B9}', '9'.repeat(40), 'back up my photos '.repeat(200)];
    const cases = lines.map((text) => ({ text, intent: 'none', slots: {} }));
    assert.deepEqual(await missesIn(home, cases), []);
    assert.deepEqual((await home.call('list_receipts')).receipts, []);
  });
});
