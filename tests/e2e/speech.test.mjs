// How utterances are read, by `kept say --dry-run`.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fromLines } from '../support/departure.mjs';
import { readText } from '../support/files.mjs';
import { Home } from '../support/kept.mjs';
import { projectRoot } from '../support/process.mjs';
import { casesIn, missesIn, readingsOf } from '../support/speech.mjs';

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
    const cases = [...table.matchAll(/"(.+?)"/g)].map(([, text]) => ({ text }));
    const readings = await readingsOf(home, cases);
    assert.deepEqual(
      cases.filter((_, index) => readings[index].intent === 'none'),
      [],
    );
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
