// How utterances are read, by `kept say --dry-run`.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fromLines } from '../support/departure.mjs';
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
  "Bathroom's taken till ten to eight.": ['departure.block', { until: '07:50' }],
  'What are our options?': ['departure.choices'],
  "We've left.": ['departure.left'],
  'No school tomorrow.': ['departure.skip'],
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
  'Export that.': ['jam.export'],
  'Delete that jam.': ['jam.delete'],
  'Back up my photos every night.': ['task.backup'],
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

test('the interpreter', async (t) => {
  const home = Home.create(t);

  await t.test('gets 85% of held-out wording right, in intent and slots', async () => {
    const cases = casesIn('held-out');
    const misses = await missesIn(home, cases);
    assert.ok(misses.length <= 0.15 * cases.length, JSON.stringify(misses, null, 1));
  });

  await t.test('takes at most 1% of unrelated talk for a command', async () => {
    const cases = casesIn('unrelated');
    const misses = await missesIn(home, cases);
    assert.ok(misses.length <= 0.01 * cases.length, JSON.stringify(misses, null, 1));
  });

  await t.test('understands every example in the manual', async () => {
    const [table] = /## What to say[^#]+/.exec(readText(projectRoot, 'docs/voice.md'));
    const examples = [...table.matchAll(/"(.+?)"/g)].map(([, text]) => text);
    assert.deepEqual(examples.sort(), Object.keys(MANUAL).sort(), 'each example has its meaning');
    const cases = Object.entries(MANUAL).map(([text, [intent, slots = {}]]) => ({
      text,
      intent,
      slots,
    }));
    assert.deepEqual(await missesIn(home, cases), []);
  });

  for (const name of ['slots', 'negations']) {
    await t.test(`reads every case of ${name}`, async () => {
      assert.deepEqual(await missesIn(home, casesIn(name)), []);
    });
  }

  await t.test('splits a sentence only where it holds two requests', async () => {
    const cases = casesIn('two-requests');
    const heard = (await readingsOf(home, cases)).map((first, index) => ({
      text: cases[index].text,
      intents: [first, ...(first.then ?? [])].map(({ intent }) => intent),
    }));
    assert.deepEqual(heard, cases);
  });

  await t.test('takes no-break spaces, and any ending of a line', async () => {
    const input = 'we\u00A0need to leave at 8:15\u202FAM\rundo that\r\nyes\n';
    const { stdout } = await home.run(['say', '--dry-run'], { input });
    assert.deepEqual(fromLines(stdout), [
      { intent: 'departure.deadline', slots: { time: '08:15' } },
      { intent: 'undo', slots: {} },
      { intent: 'approve', slots: {} },
    ]);
  });

  await t.test('answers every line, however odd, and does nothing', async () => {
    const lines = ['', '   ', '?!', '\u{1F3B9}', '9'.repeat(40), 'back up my photos '.repeat(200)];
    const cases = lines.map((text) => ({ text, intent: 'none', slots: {} }));
    assert.deepEqual(await missesIn(home, cases), []);
    assert.deepEqual((await home.call('list_receipts')).receipts, []);
  });
});
