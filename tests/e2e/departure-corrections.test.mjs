// Putting right what was reported of a morning, and taps that cross.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { LONGEST_WAIT_MS } from '../support/client.mjs';
import { apply, draft, read, report, slotIn, taskIn } from '../support/departure.mjs';
import { assertHas, idsOf, proven, yesTo } from '../support/household.mjs';
import { TUE, Week } from '../support/week.mjs';

test('a morning of corrections', async (t) => {
  const week = await Week.from(t, TUE, '07:15');
  await week.saveMorning();
  const morning = () => read(week.owner);
  const undo = async (plan) =>
    proven(await week.owner.settled(await week.call('undo_action', idsOf(plan))));
  const busyUntil = (to) => report(week.owner, { blocks: [{ resource: 'bathroom', to }] });
  const blockEnds = async () => (await morning()).routine.blocks.map(({ to }) => to);

  await t.test('"busy until 7:45" is corrected to 7:35, and Undo goes back in turn', async () => {
    const plans = [await busyUntil('07:45')];
    week.setTime('07:16');
    plans.push(await busyUntil('07:35'));
    assert.deepEqual(await blockEnds(), ['07:35']);
    const corrected = await morning();
    const starts = ['shower', 'teeth'].map((id) => slotIn(corrected, id).start);
    assert.equal(starts.sort()[0], '07:35');
    await undo(plans.pop());
    assert.deepEqual(await blockEnds(), ['07:45']);
    await undo(plans.pop());
    assert.deepEqual(await blockEnds(), []);
  });

  await t.test('two screens that tick one task at once make one tick', async () => {
    week.setTime('07:25');
    const before = await week.receipts('departure_update');
    const tick = { changes: { done: ['lunches'] }, wait_ms: LONGEST_WAIT_MS };
    await Promise.all([week.priya, week.tom].map((phone) => phone.tap('draft_update', tick)));
    assert.equal((await week.receipts('departure_update')).length, before.length + 1);
    const done = (await morning()).routine.tasks.filter((task) => task.done).map(({ id }) => id);
    assert.deepEqual(done, ['lunches']);
  });

  await t.test('a tick nine minutes late may be said to have been on time', async () => {
    const planned = await morning();
    assert.equal(slotIn(planned, 'practice').end, '07:46');
    week.setTime('07:55');
    await report(week.owner, { done: ['practice'] });
    const late = await morning();
    assertHas(late, { status: 'INFEASIBLE', ran_over: 'practice' });
    assert.match(late.headline, /^8:00 won't work: you'd be ready at 8:08/);

    const onTime = await report(week.owner, { on_time: ['practice'] });
    const mended = await morning();
    assertHas(mended, { status: 'OPTIMAL', finish: planned.finish, ran_over: undefined });
    assert.equal(taskIn(mended, 'practice').done, true);
    await undo(onTime);
    assertHas(await morning(), { status: 'INFEASIBLE', ran_over: 'practice' });
  });

  await t.test('a way out that a tick has outdated can be worked out again', async () => {
    const leaveLater = async () => {
      const { choices } = await week.call('recovery_choices');
      return choices.find(({ kind }) => kind === 'leave_later').changes;
    };
    const outdated = await draft(week.owner, await leaveLater());
    await report(week.owner, { done: ['shoes'] });
    await week.owner.refusal('execute_approved_action', yesTo(outdated));
    const redone = await apply(week.owner, await leaveLater());
    assertHas(redone, { status: 'OPTIMAL', deadline: '08:03' });
  });
});
