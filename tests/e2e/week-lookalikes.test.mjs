// Titles and days that could hide a gap, or put a run in the wrong words.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Ahead, BOTH_OUT, pickupOn } from '../support/ahead.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { allDay, eventOn, FRI, MON, SUN, THU, WED } from '../support/week.mjs';

const [TOM_AWAY] = BOTH_OUT;

test('reading the week', async (t) => {
  const family = await Ahead.with(t, MON, '10:00', []);
  await family.useMail({ smtp: await startSmtp(t) });
  const titlesOn = async (date) => (await family.day(date)).runs.map(({ title }) => title);
  const questionFor = async (title, ...lines) => {
    await family.setEvents([eventOn(WED, title, '15:30', '15:45', ...lines), ...BOTH_OUT]);
    const run_ids = [(await family.run(WED)).run_id];
    return (await family.call('draft_cover', { run_ids, ask: ['Gran'] })).actions[0].preview.text;
  };
  const gapsWith = async (run, busy, ...lines) => {
    await family.setEvents([
      TOM_AWAY,
      eventOn(WED, run, '15:30', '16:00', 'LOCATION:School'),
      eventOn(WED, busy, '14:00', '17:30', ...lines),
    ]);
    return (await family.problems()).length;
  };

  await t.test("an adult's event that only sounds like the run takes their time", async () => {
    for (const [run, busy, ...lines] of [
      ['Pick up Milo', 'Priya pickleball'],
      ['Pick up Milo', 'Priya: pick up Grandma from airport'],
      ['Drop off Milo', 'Priya Dropbox demo'],
      ['Milo party', 'Priya partner meeting'],
      ['Milo football', 'Priya foot surgery'],
      ['Pick up Milo from work experience', 'Priya workshop'],
      ['Milo dentist', 'Priya dentist', 'LOCATION:Leeds'],
    ])
      assert.ok(await gapsWith(run, busy, ...lines), `${run}, ${busy}`);
    assert.equal(await gapsWith('Milo swimming', 'Priya swim'), 0);
  });

  await t.test('two events that only sound alike clash', async () => {
    for (const [one, other] of [
      ['Priya interview', 'Priya internal audit'],
      ['Priya conference call', 'Priya confirmation class'],
    ]) {
      await family.setEvents([
        eventOn(WED, one, '14:00', '15:00'),
        eventOn(WED, other, '14:30', '15:30'),
      ]);
      assert.equal((await family.problems()).length, 1, one);
    }
  });

  await t.test("a child's prescription is no run", async () => {
    await family.setEvents([eventOn(WED, "Pick up Milo's prescription", '16:30', '16:45')]);
    assert.deepEqual(await titlesOn(WED), []);
  });

  await t.test('a private pickup says whom to fetch, and no more', async () => {
    const text = await questionFor('Pick up Milo for court', 'CLASS:PRIVATE', 'LOCATION:Chambers');
    assert.match(text, /Could you pick up Milo on Wed/);
    assert.doesNotMatch(text, /court|Chambers/);
  });

  await t.test("a pickup at a helper's home says whose", async () => {
    assert.match(await questionFor("Pick up Milo from Jordan's"), /from Jordan's/);
  });

  await t.test('a child who is sick is left out of the question', async () => {
    const sick = await family.agree('draft_week', {
      days: [{ who: ['Milo'], state: 'sick', from: WED }],
    });
    const pickup = eventOn(WED, 'Pick up Milo and Nora', '15:30', '15:45', 'LOCATION:School');
    await family.setEvents([pickup, ...BOTH_OUT]);
    const { runs } = await family.day(WED);
    const { actions } = await family.call('draft_cover');
    await family.undo(sick);
    assert.deepEqual(
      runs.map(({ title }) => title),
      ['Look after Milo', 'Pick up Nora'],
    );
    assert.equal(runs[0].summary, 'An adult is free in school hours.');
    assert.match(actions[0].preview.text, /pick up Nora on/);
  });

  await t.test('with every adult away, someone must have the children', async (t) => {
    const away = allDay('Priya and Tom in Paris', THU, SUN);
    await family.setEvents([away, allDay('Gran has the kids', THU, SUN)]);
    assert.deepEqual(await family.problems(), []);
    await family.setEvents([away]);
    assert.deepEqual(await titlesOn(FRI), ['Look after Milo and Nora']);
    assert.equal((await family.problems({ date: FRI, days: 1 })).length, 1);

    await t.test('on the first night too', async () => {
      assert.deepEqual(await titlesOn(THU), ['Look after Milo and Nora']);
    });
  });

  await t.test('two runs at once', async (t) => {
    const noras = eventOn(WED, 'Pick up Nora', '15:30', '15:45', 'LOCATION:College');
    await family.setEvents([pickupOn(WED), noras]);
    const cover = (event, how) => family.agree('draft_cover', { event, date: WED, ...how });
    const ALSO = /But \w+ is also down to pick up \w+ at 15:30/;

    await t.test('are not given to one adult without a word', async () => {
      const run_ids = (await family.day(WED)).runs.map(({ run_id }) => run_id);
      const { actions } = await family.call('draft_cover', { run_ids, assign: 'Tom' });
      assert.match(actions[0].preview.changes.join(' '), ALSO);
    });

    await t.test('or to one helper', async () => {
      const { plan_id, actions } = await cover('Milo', { ask: ['Jordan'] });
      const [{ action_id }] = actions;
      await family.call('report_outcome', { outcome: 'done', plan_id, action_id });
      const again = await family.call('draft_cover', { event: 'Nora', date: WED, ask: ['Jordan'] });
      assert.match(again.actions[0].summary, ALSO);
    });

    await t.test('are settled once an adult accepts having no car', async () => {
      await family.call('set_household', { cars: 1 });
      for (const [toms, priyas] of [
        ['Milo', 'Nora'],
        ['Nora', 'Milo'],
      ]) {
        const first = await cover(toms, { assign: 'Tom' });
        const second = await cover(priyas, { assign: 'Priya' });
        assert.match(second.actions[0].preview.changes[0], /But Priya would have no car/);
        assert.deepEqual(await family.problems(), []);
        await family.undo(second);
        await family.undo(first);
      }
    });
  });
});
