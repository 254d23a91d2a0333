// Bad input gets an error that names the place, and the saved morning is untouched.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  draft,
  familyTasks,
  later,
  routineOf,
  saved,
  serveDemo,
  serveMorning,
  task,
  toLines,
} from '../support/departure.mjs';

const many = (count, make) => Array.from({ length: count }, (_, n) => make(`n${n}`));
const toms = (id, more) => task(id, 1, ['Tom'], more);

/** what is wrong: [the tasks, what the error must say] */
const BAD_TASKS = {
  'a cycle': [
    [toms('a', { after: ['c'] }), toms('b', { after: ['a'] }), toms('c', { after: ['b'] })],
    /tasks\[\d\]\.after.*cycle: a after c after b after a/,
  ],
  'a task after itself': [[toms('a', { after: ['a'] })], /tasks\[0\]\.after.*cycle/],
  'an unknown task': [[toms('a'), toms('b', { after: ['ghost'] })], /tasks\[1\]\.after.*ghost/],
  'an unknown resource': [[task('a', 1, ['garage'])], /tasks\[0\]\.uses.*garage/],
  'an unknown stand-in': [[toms('a', { others: ['Gran'] })], /tasks\[0\]\.others.*Gran/],
  'a duplicate id': [[toms('a'), toms('b'), toms('a')], /duplicate id "a".*\[0\].*\[2\]/],
  'a zero duration': [[toms('a', { minutes: 0 })], /tasks\[0\]\.minutes/],
  'a negative duration': [[toms('a'), toms('b', { minutes: -5 })], /tasks\[1\]\.minutes/],
  'a fractional duration': [[toms('a', { minutes: 2.5 })], /tasks\[0\]\.minutes/],
  'a duration past the limit': [[toms('a', { minutes: 181 })], /tasks\[0\]\.minutes.*180/],
  'a negative priority': [[toms('a', { priority: -1 })], /tasks\[0\]\.priority/],
  'a misspelt field': [[toms('a', { optinal: true })], /tasks\[0\]\.optinal/],
  '65 tasks': [many(65, (id) => toms(id)), /tasks.*64/],
  '17 optional tasks': [many(17, (id) => toms(id, { optional: true })), /tasks.*16/],
};

test('a bad routine, or a bad file of mornings', async (t) => {
  const { home, owner, routine } = await serveMorning(t, routineOf(familyTasks()));
  const state = async () => [
    await saved(owner),
    await owner.call('get_routines'),
    (await owner.call('list_plans')).plans,
  ];
  const before = await state();
  const good = { now: '07:00', deadline: '08:00', resources: ['Tom'], tasks: [toms('a')] };
  const assertRefused = async (inRoutine, inFile, pattern) => {
    assert.match(
      await owner.refusal('draft_routine', { routine: { ...routine, ...inRoutine } }),
      pattern,
    );
    const input = toLines([good, { ...good, ...inFile }]);
    const { code, stdout, stderr } = await home.run(['departure', 'solve', '-'], { input });
    assert.deepEqual([code, stdout], [2, '']);
    assert.match(stderr, /Line 2/);
    assert.match(stderr, pattern);
  };

  for (const [name, [tasks, pattern]] of Object.entries(BAD_TASKS)) {
    await t.test(`with ${name}`, () => assertRefused({ tasks }, { tasks }, pattern));
  }
  await t.test('with 25 resources', () =>
    assertRefused({ things: many(23, String) }, { resources: many(25, String) }, /24/),
  );
  await t.test('with a window of 181 minutes', () =>
    assertRefused({ deadline: later(routine.start, 181) }, { deadline: '10:01' }, /deadline.*180/),
  );
  await t.test('with a time that is none', async () => {
    for (const deadline of ['', 'soon', '25:00', '7:60', '13:00 pm', '-7:05']) {
      await assertRefused({ deadline }, { deadline }, /deadline/);
    }
  });
  await t.test('with a bad block', async () => {
    for (const block of [
      { resource: 'garage', from: '7:10', to: '7:20' },
      { resource: 'Tom', from: '7:20', to: '7:10' },
    ]) {
      await assertRefused({ blocks: [block] }, { blocks: [block] }, /blocks\[0\]/);
    }
  });
  await t.test('with a bad date, zone or name', async () => {
    for (const [args, pattern] of [
      [{}, /routine/],
      [{ remove: 'Nothing' }, /remove.*Nothing/],
      [{ time_zone: 'Mars/Olympus' }, /Mars/],
      [{ add_days_off: [{ from: '2026-02-30' }] }, /add_days_off\[0\]\.from/],
      [{ routine: { ...routine, days: ['someday'] } }, /days\[0\]/],
    ]) {
      assert.match(await owner.refusal('draft_routine', args), pattern);
    }
  });
  assert.deepEqual(await state(), before);
});

test('a bad update changes nothing, not even by its good part', async (t) => {
  const { demo } = await serveDemo(t);
  const before = await saved(demo);
  const done = ['lunches'];
  for (const [changes, pattern] of [
    [{}, /changes/],
    [{ done: ['lunches', 'ghost'] }, /done\[1\].*ghost/],
    [{ done, blocks: [{ resource: 'garage', to: '7:52' }] }, /blocks\[0\]\.resource.*garage/],
    [{ done, blocks: [{ resource: 'sam', from: '7:52', to: '7:48' }] }, /blocks\[0\]/],
    [{ done, blocks: [{ resource: 'sam', to: 'later' }] }, /blocks\[0\]\.to/],
    [{ done, edits: [{ task: 'ghost', minutes: 3 }] }, /edits\[0\]\.task.*ghost/],
    [{ done, edits: [{ task: 'fish', minutes: 0 }] }, /edits\[0\]\.minutes/],
    [{ done, edits: [{ task: 'fish', minutes: -3 }] }, /edits\[0\]\.minutes/],
    [{ done, edits: [{ task: 'fish', minutes: 181 }] }, /edits\[0\]\.minutes/],
    [{ done, edits: [{ task: 'fish', person: 'bathroom' }] }, /edits\[0\]\.person/],
    [{ done, deadline: '12:01' }, /deadline.*180/],
    [{ done, deadline: '07:30' }, /deadline/],
    [{ done, now: '25:00' }, /now/],
    [{ done, finished: ['fish'] }, /finished/],
  ]) {
    assert.match(await demo.refusal('draft_update', { changes }), pattern);
  }
  assert.deepEqual(await saved(demo), before);
  assert.deepEqual((await demo.call('list_plans')).plans, []);
});

test('a time may be written in any usual way', async (t) => {
  const { demo } = await serveDemo(t);
  for (const now of ['7:05', '07:05', '7.05', '7:05 am']) {
    assert.equal((await draft(demo, { now })).after.routine.now, '07:05', now);
  }
});
