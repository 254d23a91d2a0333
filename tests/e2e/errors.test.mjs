// A refusal has a code for programs, a place for forms, and words for a family.
import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';

import { draft, task } from '../support/departure.mjs';
import { PROFILE } from '../support/family.mjs';
import {
  approve,
  ask,
  assertHas,
  propose,
  proven,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { assertFamilyWords } from '../support/results.mjs';
import { SCHOOL_MORNING, TUE, Week } from '../support/week.mjs';
import { Wire } from '../support/wire.mjs';

const routineWith = (changes) => ({ routine: { ...SCHOOL_MORNING, ...changes } });
const withTasks = (...tasks) => routineWith({ tasks });
const wash = task('wash', 5, ['Nora']);
const block = (changes) => ({ changes: { blocks: [{ resource: 'bathroom', ...changes }] } });

/** [code, place, tool, arguments] */
const REFUSALS = [
  ['out_of_range', 'daily_pushes', 'set_preferences', { daily_pushes: 101 }],
  ['wrong_type', 'daily_pushes', 'set_preferences', { daily_pushes: 'many' }],
  ['bad_time', 'quiet_from', 'set_preferences', { quiet_from: 'dusk' }],
  ['missing', 'name', 'add_member', { role: 'child' }],
  ['name_taken', 'name', 'add_member', { name: 'Tom', role: 'child' }],
  ['bad_date', 'date', 'get_calendar_events', { date: '2026-02-30' }],
  ['unknown_person', 'who', 'prepare_recovery_context', { who: 'Zed', delay_minutes: 5 }],
  ['bad_time', 'changes.blocks[0].to', 'draft_update', block({ to: '25:99' })],
  [
    'unknown_name',
    'changes.blocks[0].resource',
    'draft_update',
    block({ resource: 'shed', to: '07:50' }),
  ],
  ['unknown_name', 'changes.done[0]', 'draft_update', { changes: { done: ['juggling'] } }],
  ['bad_time', 'routine.deadline', 'draft_routine', routineWith({ deadline: 'soon' })],
  [
    'out_of_range',
    'routine.tasks[1].minutes',
    'draft_routine',
    withTasks(wash, task('dry', 0, [])),
  ],
  ['duplicate', 'routine.tasks', 'draft_routine', withTasks(wash, wash)],
  [
    'out_of_range',
    'routine.things',
    'draft_routine',
    routineWith({ things: [...'abcdefghijklmnopqrstuvwxyz'] }),
  ],
  [
    'out_of_range',
    'profile.budget',
    'set_recovery_profile',
    { profile: { ...PROFILE, budget: -1 } },
  ],
  ['no_jam', undefined, 'list_near_misses', {}],
];

test('errors', async (t) => {
  const week = await Week.from(t, TUE, '07:20');
  const { owner, home } = week;

  await t.test('no_morning, before one is saved', async () => {
    const { code } = await owner.error('draft_update', { changes: { done: ['wash'] } });
    assert.equal(code, 'no_morning');
  });

  await week.saveMorning();
  for (const [code, place, tool, args] of REFUSALS) {
    await t.test(`${code} from ${tool}, at ${place ?? 'no place'}`, async () => {
      assertHas(await owner.error(tool, args), { code, place });
    });
  }

  await t.test(
    'the words stand beside the field, and an assistant still reads its name',
    async () => {
      const args = { daily_pushes: 101 };
      assert.equal(
        (await owner.error('set_preferences', args)).words,
        'This must be from 0 to 100.',
      );
      assert.match(await owner.refusal('set_preferences', args), /daily_pushes.*0 to 100/);
    },
  );

  await t.test('cycle', async () => {
    const tasks = [{ ...wash, after: ['dry'] }, task('dry', 2, ['Nora'], { after: ['wash'] })];
    const error = await owner.error('draft_routine', withTasks(...tasks));
    assertHas(error, { code: 'cycle', place: 'routine.tasks[1].after' });
  });

  await t.test('stale and already_decided', async () => {
    const first = await draft(owner, { deadline: '08:10' });
    const second = await draft(owner, { deadline: '08:20' });
    proven(await approve(owner, first));
    assert.equal((await owner.error('execute_approved_action', yesTo(second))).code, 'stale');
    const again = await owner.error('execute_approved_action', yesTo(first));
    assert.equal(again.code, 'already_decided');
    assert.match(again.words, /Priya/);
  });

  await t.test('needs_adult, for a child and for an assistant that cannot approve', async () => {
    await week.grant('Downloads', { 'one.pdf': 'one' });
    const yes = yesTo(await propose(owner, tidyDownloads));
    const milo = await week.browser('Milo');
    assert.equal((await milo.error('execute_approved_action', yes)).code, 'needs_adult');
    const assistant = await week.server.connect({ scopes: 'read,propose' });
    assert.equal((await assistant.error('execute_approved_action', yes)).code, 'needs_adult');
  });

  await t.test('offline, and a code by default', async () => {
    await owner.call('set_module_offline', { module: 'jam', offline: true });
    assert.equal((await owner.error('session_summary')).code, 'offline');
    assert.equal((await owner.error('get_receipt', { receipt_id: 'none' })).code, 'not-found');
  });

  await t.test('a swapped disk is told of without a flag', async () => {
    await week.plugIn();
    proven(await ask(owner, 'back up Photos'));
    renameSync(week.disk, home.path('Old disk'));
    home.folder('USB disk');
    const { verdict, speech, steps } = await ask(owner, 'back up Photos');
    assert.equal(verdict, 'failed');
    for (const words of [speech, steps[0].summary]) assertFamilyWords(words);
  });

  await t.test('a route gives the same, beside what it always gave', async () => {
    const jordan = { name: 'Jordan', via: 'email', address: 'jordan@family.example' };
    for (const [route, body, place] of [
      [
        'contacts',
        { contacts: [jordan, { ...jordan, name: 'Jo', address: 'jo' }] },
        'contacts[1].address',
      ],
      ['connections', { kind: 'ics_feed', name: 'School', url: 'school' }, 'url'],
    ]) {
      const { status, json } = await week.wire.send('POST', `/api/${route}`, body);
      assert.equal(status, 400);
      assertHas(json, { error: 'invalid', code: 'invalid', place });
      assert.match(json.message, /\w+ \w+/);
      assertFamilyWords(json.words);
    }
    const reader = await Wire.to(week.server, { scopes: 'read' });
    const { status, json } = await reader.get('/api/connections');
    assert.deepEqual([status, json.code], [403, 'needs_scope']);
  });

  await t.test('a command gives the code and the place', async () => {
    const refused = await home.call('set_preferences', { daily_pushes: 101 }, { code: 2 });
    assertHas(refused, { code: 'out_of_range', place: 'daily_pushes' });
    assert.match(refused.error, /daily_pushes/);
  });
});
