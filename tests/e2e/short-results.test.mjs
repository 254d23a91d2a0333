// Tools as a model uses them: short results, and arguments as it writes them.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ServedFamily } from '../support/families.mjs';
import { writeTree } from '../support/files.mjs';
import { idsOf } from '../support/household.mjs';
import { assertFitsSchema } from '../support/results.mjs';

const MOST_FOR_AN_ACTION = 3000;
const MOST_FOR_A_READ = 8000;

test('with a morning of 20 tasks', async (t) => {
  const family = await ServedFamily.from(t, 'chicago', '2027-01-12 06:35');
  const { mcp, tools } = family.owner;
  /** Gives the structured content, having checked the size of the whole result. */
  async function within(most, name, args = {}) {
    const result = await mcp.callTool({ name, arguments: args });
    assert.ok(!result.isError, JSON.stringify(result));
    assertFitsSchema(result.structuredContent, tools.get(name).outputSchema);
    const size = Buffer.byteLength(JSON.stringify(result));
    assert.ok(size <= most, `${name} gave ${size} bytes: ${result.content[0].text}`);
    return result.structuredContent;
  }
  const act = (name, args) => within(MOST_FOR_AN_ACTION, name, args);
  const read = (name, args) => within(MOST_FOR_A_READ, name, args);

  await t.test("an action's result is short, and says what was left out", async () => {
    const ticked = await act('draft_update', { changes: { done: ['Eli get dressed'] } });
    assert.deepEqual([ticked.verdict, ticked.abridged], ['done-and-proven', true]);
    const skip = await act('draft_update', { changes: { edits: [{ task: 'Walk the dog', skip: true }] } });
    await read('list_plans');
    await act('execute_approved_action', { ...idsOf(skip), approved: true, wait_ms: 5000 });
        await act('draft_event', { title: 'Dentist', date: 'next Friday', start: '15:30' });
    await act('draft_cover', { event: 'P/U kids', date: 'Friday', assign: 'Dad' });
    await act('draft_week', { days: [{ who: ['the kids'], state: 'sick', from: 'tomorrow' }] });
  });

  await t.test('so is a backup that changes nothing', async () => {
    const files = Array.from({ length: 200 }, (_, n) => [`photo-${n}.jpg`, `picture ${n}`]);
    writeTree(family.home.path('chicago', 'Pictures'), Object.fromEntries(files));
    await family.call('grant_folder', { path: family.home.folder('USB'), role: 'backup' });
    await act('run_task', { task: 'back up Pictures', wait_ms: 20_000 });
    const again = await act('run_task', { task: 'back up Pictures', wait_ms: 20_000 });
    assert.equal(again.verdict, 'done-and-proven');
    await read('get_receipt', { receipt_id: again.receipt_id });
  });

  await t.test('a read is short, and keeps what programs rely on', async () => {
    const morning = await read('read_departure');
    assert.equal(morning.routine.tasks.length, 20);
    assert.ok(morning.revision && morning.schedule.every(({ task, start, end }) => task && start && end));
    const { events, truncated } = await read('get_calendar_events', { days: 30 });
    assert.ok(truncated && events.length >= 15);
    assert.equal((await read('get_week')).days.length, 8);
    for (const name of ['get_today', 'prepare_recovery_context', 'recovery_choices', 'get_routines']) await read(name);
  });

  await t.test('detail gives the rest', async () => {
    const whole = await family.call('get_calendar_events', { days: 30, detail: true });
    assert.ok(whole.events.length > 100 && !whole.truncated && !whole.abridged);
  });

  await t.test('a number or a list may come as a string', async () => {
    const { disruption } = await family.call('prepare_recovery_context', { kind: 'commute_delay', delay_minutes: '25' });
    assert.equal(disruption.delay_minutes, 25);
    for (const changes of [{ done: '["Maya get dressed"]' }, { done: 'Feed the dog' }, '{"started":["Noah shower"]}'])
      assert.equal((await family.call('draft_update', { changes })).verdict, 'done-and-proven');
    assert.match(await family.owner.refusal('get_week', { days: 'several' }), /days/);
  });
});
