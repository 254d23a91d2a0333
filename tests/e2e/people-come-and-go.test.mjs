// Removing someone takes what was theirs, and a newcomer inherits nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertValidPlan, changeRoutines, read, report, task } from '../support/departure.mjs';
import { backupsBy, LATE_TRAIN, PICKUP, rule } from '../support/family.mjs';
import { assertHas, statusOf } from '../support/household.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import {
  contactsOf,
  named,
  namesOf,
  person,
  remove,
  savedRoutine,
  usesIn,
} from '../support/people.mjs';
import { SCHOOL_MORNING, TUE, Week } from '../support/week.mjs';

const mailOf = (name) => `${name.toLowerCase()}@family.example`;

test('a child is removed in the middle of a morning', async (t) => {
  const week = await Week.from(t, TUE, '07:15');
  const lockUp = task('lock', 1, ['Tom'], { after: ['lunches', 'shoes'], others: ['Nora'] });
  await week.saveMorning({ ...SCHOOL_MORNING, tasks: [...SCHOOL_MORNING.tasks, lockUp] });
  await report(week.owner, { done: ['teeth'], blocks: [{ resource: 'Nora', to: '07:16' }] });
  const { member_id } = await person(week.owner, 'Nora');

  await t.test('a preview says what would go, and takes nothing', async () => {
    const before = await savedRoutine(week.owner);
    const { goes } = await week.call('preview_removal', { member_id });
    assert.match(goes.join(' '), /3 tasks|Breakfast and practice.*Wash.*Shoes and bag/);
    assert.deepEqual(await savedRoutine(week.owner), before);
  });

  await t.test('their tasks go, and nothing waits for them', async () => {
    await remove(week.owner, 'Nora');
    const routine = await savedRoutine(week.owner);
    assert.deepEqual(routine.people, ['Priya', 'Tom', 'Milo']);
    assert.deepEqual(Object.keys(usesIn(routine)), ['shower', 'teeth', 'lunches', 'lock']);
    assertHas(routine.tasks.at(-1), { after: ['lunches'], others: [] });
  });

  await t.test("their card and bathroom slot go today, and the others' reports stay", async () => {
    const morning = await read(week.owner);
    assert.deepEqual(
      morning.board.map((card) => card.person),
      ['Priya', 'Tom', 'Milo'],
    );
    assert.deepEqual(morning.schedule.map((slot) => slot.task).sort(), [
      'lock',
      'lunches',
      'shower',
    ]);
    assert.equal(morning.finish, '07:27');
    assertValidPlan(morning.routine, morning.schedule);
    assert.doesNotMatch(JSON.stringify(morning), /Nora/);
  });
});

test('a routine goes with the only person in it', async (t) => {
  const week = await Week.from(t, TUE, '07:15');
  const tasks = [task('wash', 8, ['Nora', 'bathroom'])];
  await week.saveMorning({ ...SCHOOL_MORNING, people: ['Nora'], tasks });
  await remove(week.owner, 'Nora');
  assert.deepEqual((await week.call('get_routines')).routines, []);
  assert.equal((await read(week.owner)).has_morning, false);
});

test('an adult is removed, and another of that name is added', async (t) => {
  const week = await Week.from(t, TUE, '14:50');
  await week.saveMorning();
  await week.setContacts([{ name: 'Tom', via: 'email', address: mailOf('Tom') }]);
  await week.setProfile({
    trips: [
      { to: 'School', minutes: 35, who: 'Tom' },
      { to: 'School', minutes: 30 },
    ],
    rules: [rule('Choir', { people: ['Tom', 'Milo'], tell: ['Tom'] })],
  });
  await week.setEvents([PICKUP]);
  const { id, kind, name, url } = week.file;
  await week.connect({ id, kind, name, url, people: ['Tom', 'Priya'] });
  await week.context({ ...LATE_TRAIN, who: 'Tom' });
  const { jam_id } = await week.tom.tap('start_session', { consent: true });
  const first = await person(week.owner, 'Tom');
  await remove(week.owner, 'Tom');
  await week.call('add_member', { name: 'Tom', role: 'child' });

  await t.test('as another record, with no sign-in and no address', async () => {
    assert.notEqual((await person(week.owner, 'Tom')).member_id, first.member_id);
    assert.equal(await week.tom.wire.pingStatus(), 401);
    assert.deepEqual(await contactsOf(week.wire), []);
  });

  await t.test('with no tasks', async () => {
    const routine = await savedRoutine(week.owner);
    assert.deepEqual(routine.people, ['Priya', 'Nora', 'Milo']);
    assert.equal(usesIn(routine).lunches, undefined);
  });

  await t.test('with no trip, rule, calendar or delay', async () => {
    const { trips, rules } = (await week.call('get_user_constraints')).profile;
    assert.deepEqual(
      trips.map(({ who, minutes }) => [who, minutes]),
      [['', 30]],
    );
    assertHas(rules[0], { people: ['Milo'], tell: [] });
    assert.deepEqual((await week.connection('File')).people, ['Priya']);
    assert.equal((await week.context()).disruption, undefined);
  });

  await t.test('with no jam', async () => {
    await (await week.browser('Tom')).refusal('session_summary', { jam_id });
  });
});

test("a removed adult's phone gets no code, and its old one is dead", needsNtfy, async (t) => {
  const [week, ntfy] = await Promise.all([Week.from(t, TUE, '10:00'), startNtfy(t)]);
  await week.pairPhones(ntfy);
  const nora = await week.browser('Nora');
  const askToTidy = async (folder) => {
    await week.grant(folder, { 'one.pdf': folder });
    const plan = await nora.tap('run_task', { task: `tidy ${folder}` });
    await week.untilPush('Priya', new RegExp(folder));
    return plan;
  };
  const plan = await askToTidy('Attic');
  const push = await week.untilPush('Tom', /Attic/);
  await remove(week.owner, 'Tom');
  await week.call('add_member', { name: 'Tom', role: 'adult' });

  await askToTidy('Cellar');
  await ntfy.tap(push, 'Approve');
  await week.linger();
  assert.deepEqual(await week.pushes('Tom'), [push]);
  assert.equal(await statusOf(week.owner, plan), 'proposed');
});

test('a removed helper takes their standing rule with them', async (t) => {
  const week = await Week.from(t, TUE, '14:50');
  const backups = backupsBy('email', mailOf);
  await week.setContacts(backups);
  await week.call('approve_fallbacks', { contacts: ['Jordan', 'Gran'] });
  const { helpers, rules } = await remove(week.owner, 'Gran');
  assert.deepEqual(namesOf(helpers), ['Jordan']);
  assert.doesNotMatch(JSON.stringify(rules), /Gran/);
  assert.deepEqual(namesOf(await contactsOf(week.wire)), ['Jordan']);

  await week.setContacts(backups);
  const { contacts } = await week.call('get_user_constraints');
  assert.equal(named(contacts, 'Jordan').fallback_approved, true);
  assert.equal(named(contacts, 'Gran').fallback_approved, false);
});

test('a child who is added after the morning was saved is offered a part', async (t) => {
  const week = await Week.from(t, TUE, '19:00');
  const offers = async () =>
    (await week.today()).attention.filter(({ page }) => page === 'routine');
  const leftOut = async () => (await week.call('get_routines')).left_out;
  await week.saveMorning();
  await week.call('add_member', { name: 'Ada', role: 'child' });
  await week.call('add_member', { name: 'Hall', role: 'screen' });
  await week.setContacts(backupsBy('email', mailOf));
  assert.match((await offers())[0]?.text ?? 'no offer', /Ada/);
  assert.deepEqual(await leftOut(), ['Ada']);

  // Saving it without her is an answer too.
  await changeRoutines(week.owner, { routine: { ...SCHOOL_MORNING, deadline: '08:05' } });
  assert.deepEqual([await leftOut(), await offers()], [[], []]);
});
