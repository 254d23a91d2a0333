// A person is a record, so a new name is followed by all that is theirs.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  changeRoutines,
  read,
  report,
  routineOf,
  serveMorning,
  task,
  taskIn,
} from '../support/departure.mjs';
import {
  backupsBy,
  eventToday,
  indexOf,
  LATE_TRAIN,
  PICKUP,
  rule,
  TOM_BUSY,
} from '../support/family.mjs';
import { approve, assertHas, proven } from '../support/household.mjs';
import { vcalendar } from '../support/ical.mjs';
import { needsNtfy, startNtfy } from '../support/peers/ntfy.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import {
  contactsOf,
  named,
  namesOf,
  person,
  rename,
  savedRoutine,
  usesIn,
} from '../support/people.mjs';
import { until } from '../support/until.mjs';
import { SCHOOL_MORNING, TUE, WED, Week } from '../support/week.mjs';

const mailOf = (name) => `${name.toLowerCase()}@family.example`;
const byMail = (name) => ({ name, via: 'email', address: mailOf(name) });

test('an adult and a child are renamed in the middle of a morning', async (t) => {
  const week = await Week.from(t, TUE, '07:16');
  const tasks = SCHOOL_MORNING.tasks.map((each) =>
    each.id === 'shower' ? { ...each, others: ['Tom'] } : each,
  );
  const blocks = [{ resource: 'Tom', from: '07:50', to: '07:55' }];
  await week.saveMorning({ ...SCHOOL_MORNING, tasks, blocks });
  await report(week.owner, {
    done: ['lunches'],
    blocks: [{ resource: 'Milo', from: '07:30', to: '07:35' }],
  });
  const before = await read(week.owner);
  await rename(week.owner, 'Tom', 'Thomas');
  await rename(week.owner, 'Milo', 'Miles');
  const people = ['Priya', 'Thomas', 'Nora', 'Miles'];

  await t.test('the routine follows', async () => {
    const routine = await savedRoutine(week.owner);
    assertHas(routine, { people, blocks: [{ ...blocks[0], resource: 'Thomas' }] });
    assertHas(usesIn(routine), { lunches: ['Thomas'], teeth: ['Miles', 'bathroom'] });
    assert.deepEqual(taskIn({ routine }, 'shower').others, ['Thomas']);
  });

  await t.test("the board follows, and today's reports and plan stand", async () => {
    const after = await read(week.owner);
    assert.deepEqual(
      after.board.map((card) => card.person),
      people,
    );
    assertHas(taskIn(after, 'lunches'), { done: true, uses: ['Thomas'] });
    const busy = after.routine.blocks.map(({ resource, from }) => `${resource} ${from}`);
    assert.deepEqual(busy.sort(), ['Miles 07:30', 'Thomas 07:50']);
    assertHas(after, { finish: before.finish, schedule: before.schedule });
    assert.doesNotMatch(JSON.stringify(after), /\b(Tom|Milo)\b/);
  });

  await t.test('a report takes the new name, and not the old', async () => {
    const busy = (resource) => ({ blocks: [{ resource, from: '07:56', to: '07:57' }] });
    await report(week.owner, busy('Thomas'));
    await week.owner.refusal('draft_update', { changes: busy('Tom') });
    await week.priya.say('Miles has brushed his teeth');
    assert.equal(taskIn(await read(week.owner), 'teeth').done, true);
  });

  await t.test('so does the next day, after a restart', async () => {
    await week.server.stop();
    week.goTo(WED, '07:15');
    await week.start();
    const next = await read(week.owner);
    assert.deepEqual(next.routine.people, people);
    assertHas(taskIn(next, 'lunches'), { done: false, uses: ['Thomas'] });
  });
});

test('a morning saved for "Owner" follows their first name', async (t) => {
  const routine = routineOf([task('wash', 8, ['Owner', 'bathroom'])], { people: ['Owner'] });
  const { owner } = await serveMorning(t, routine);
  await rename(owner, 'Owner', 'Priya');
  assert.deepEqual(usesIn(await savedRoutine(owner)), { wash: ['Priya', 'bathroom'] });
  assertHas((await read(owner)).board[0], { person: 'Priya' });
});

test('a name in a routine that is no member is kept, beside those that change', async (t) => {
  const tasks = [task('wash', 8, ['Owner']), task('walk', 5, ['Lodger'])];
  const { owner } = await serveMorning(t);
  await changeRoutines(owner, { routine: routineOf(tasks, { people: ['Owner', 'Lodger'] }) });
  await rename(owner, 'Owner', 'Priya');
  assert.deepEqual(usesIn(await savedRoutine(owner)), { wash: ['Priya'], walk: ['Lodger'] });
});

test('an adult is renamed in the middle of a delay', async (t) => {
  const week = await Week.from(t, TUE, '14:50');
  await week.setContacts([...backupsBy('email', mailOf), byMail('Tom')]);
  await week.setProfile({
    trips: [{ to: 'School', minutes: 35, who: 'Tom' }],
    rules: [rule('Choir', { people: ['Tom', 'Milo'], tell: ['Tom', 'Gran'] })],
  });
  await week.setEvents([PICKUP, eventToday('choir', 'Choir', '20:00', '21:00')]);
  const work = vcalendar([eventToday('review', 'Review', '18:00', '18:30')]);
  const url = `${week.home.folder('Calendars', { 'work.ics': work })}/work.ics`;
  await week.connect({ kind: 'ics_file', name: 'Work', url, people: ['Tom'] });
  await week.tom.say("I'm 25 minutes late", /at risk/);
  await rename(week.owner, 'Tom', 'Thomas');

  await t.test('their address follows', async () => {
    const contacts = await contactsOf(week.wire);
    assert.deepEqual(namesOf(contacts), ['Gran', 'Jordan', 'Thomas']);
    const { member_id } = await person(week.owner, 'Thomas');
    assertHas(named(contacts, 'Thomas'), { address: mailOf('Tom'), person_id: member_id });
  });

  await t.test('their trips and rules follow', async () => {
    const { trips, rules } = (await week.call('get_user_constraints')).profile;
    assertHas(trips[0], { who: 'Thomas', minutes: 35 });
    assertHas(rules[0], { people: ['Thomas', 'Milo'], tell: ['Thomas', 'Gran'] });
    assert.deepEqual((await week.event('Choir')).people.sort(), ['Milo', 'Thomas']);
  });

  await t.test('their calendar is still theirs', async () => {
    assert.deepEqual((await week.connection('Work')).people, ['Thomas']);
    assert.deepEqual((await week.event('Review')).people, ['Thomas']);
  });

  await t.test('the delay is still theirs, by their own trip', async () => {
    const { disruption, impact } = await week.context();
    assertHas(disruption, {
      who: 'Thomas',
      summary: 'Thomas is running 25 minutes late.',
      source: "Thomas's own report",
    });
    assertHas(impact.nodes[1], { title: 'Pick up Milo', late_minutes: 20 });
  });

  await t.test('they can end it', async () => {
    await week.tom.say("I'm on time now", /taken the delay off/);
    assert.equal((await week.context()).disruption, undefined);
  });
});

test('a renamed adult still gets pushes, and approves from them', needsNtfy, async (t) => {
  const [week, ntfy] = await Promise.all([Week.from(t, TUE, '10:00'), startNtfy(t)]);
  await week.pairPhones(ntfy);
  await rename(week.owner, 'Tom', 'Thomas');
  await week.grant('Attic', { 'one.pdf': 'one' });
  await (await week.browser('Nora')).tap('run_task', { task: 'tidy Attic' });
  await ntfy.tap(await week.untilPush('Tom', /Attic/), 'Approve');
  const receipt = await week.untilReceipts('file_organize', 1);
  proven(receipt);
  assert.match(receipt.approval.by, /^Thomas/);
});

test('helpers are renamed while a pickup is open', async (t) => {
  const [week, smtp] = await Promise.all([Week.from(t, TUE, '14:50'), startSmtp(t)]);
  await week.connect(smtp.connection());
  await week.setContacts(backupsBy('email', mailOf));
  await week.setEvents([PICKUP, TOM_BUSY]);
  await week.call('approve_fallbacks', { contacts: ['Gran'] });
  await week.context(LATE_TRAIN);
  const plan = await week.call('propose_recovery_plan');
  await approve(week.owner, plan, indexOf(plan, 'message', { to: 'Jordan' }));
  const asked = async () => (await week.context()).covers[0].asks.map(({ contact }) => contact);

  await t.test('by a changed name in the list of contacts', async () => {
    const contacts = await contactsOf(week.wire);
    const { person_id } = named(contacts, 'Jordan');
    named(contacts, 'Jordan').name = 'Jo';
    await week.setContacts(contacts);
    assert.deepEqual(await asked(), ['Jo']);
    assert.match((await week.context()).covers[0].summary, /^Asked Jo, /);
    assertHas(await person(week.owner, 'Jo'), { member_id: person_id, role: 'helper' });
  });

  await t.test('by rename_member, and the standing rule follows', async () => {
    const { rules } = await rename(week.owner, 'Gran', 'Nana');
    assert.equal(rules.filter(({ summary }) => /^Ask Nana /.test(summary)).length, 1);
    assert.doesNotMatch(JSON.stringify(rules), /Gran/);
    const { contacts } = await week.call('get_user_constraints');
    assertHas(named(contacts, 'Nana'), { backup: true, fallback_approved: true });

    week.setTime('14:57');
    const question = await until('the fallback', () => smtp.mailTo(mailOf('Gran'))[0]);
    assert.match(question.text, /^Hi Nana\./);
    await until('the second question', async () => (await asked()).length === 2);
    assert.deepEqual(await asked(), ['Jo', 'Nana']);
  });

  await t.test('an answer under the new name covers the pickup', async () => {
    await week.priya.say('Jo says yes');
    assert.match((await week.untilCover('covered')).summary, /^Jo has said yes/);
    await rename(week.owner, 'Jo', 'Joanna');
    assert.match((await week.context()).covers[0].summary, /^Joanna has said yes/);
  });
});

test("a renamed child's jam is still theirs", async (t) => {
  const week = await Week.from(t, WED, '19:00');
  const nora = await week.browser('Nora');
  const { jam_id } = await nora.tap('start_session', { consent: true });
  await rename(week.owner, 'Nora', 'Eleanor');
  assert.equal((await nora.tap('session_summary', { jam_id })).made_by, 'Eleanor');
  proven(await week.owner.settled(await nora.tap('control_jam', { jam_id, action: 'delete' })));
});

test('a record has an age and other names, and no two share a name', async (t) => {
  const week = await Week.from(t, TUE, '10:00');
  const { owner } = week;
  await week.setContacts(backupsBy('email', mailOf));

  await t.test('which can be given and changed', async () => {
    await owner.call('add_member', { name: 'Ada', role: 'child', age: 4, also: ['Addy'] });
    const { member_id } = await person(owner, 'Ada');
    await owner.call('update_member', { member_id, age: 5 });
    assertHas(await person(owner, 'Ada'), { role: 'child', age: 5, also: ['Addy'] });
    await owner.call('update_member', { member_id, also: [] });
    assertHas(await person(owner, 'Ada'), { age: 5, also: [] });
  });

  await t.test("a rename cannot take a member's or a helper's name", async () => {
    const { member_id } = await person(owner, 'Tom');
    for (const name of ['Priya', 'priya', 'Gran']) {
      const error = await owner.error('rename_member', { member_id, name });
      assertHas(error, { code: 'name_taken', place: 'name' });
    }
    assert.equal((await person(owner, 'Tom')).member_id, member_id);
  });

  await t.test('a helper who moves in keeps their record and address', async () => {
    const { member_id } = await person(owner, 'Gran');
    const { members, helpers } = await owner.call('add_member', { name: 'Gran', role: 'adult' });
    assertHas(named(members, 'Gran'), { member_id, role: 'adult' });
    assert.deepEqual(namesOf(helpers), ['Jordan']);
    assert.equal(named(await contactsOf(week.wire), 'Gran').address, mailOf('Gran'));
  });

  await t.test('a helper cannot be signed in', async () => {
    const reply = await week.wire.send('POST', '/api/links', { member: 'Jordan' });
    assert.ok(reply.status >= 400 && reply.status < 500, reply.text);
  });
});
