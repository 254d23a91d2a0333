// Calendars and routines go on using names, whatever becomes of the people.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { changeRoutines } from '../support/departure.mjs';
import { Device } from '../support/device.mjs';
import { vcalendar } from '../support/ical.mjs';
import { Home } from '../support/kept.mjs';
import { namesOf, person, remove, rename, savedRoutine } from '../support/people.mjs';
import { eventOn, SCHOOL_MORNING, TUE, Week } from '../support/week.mjs';

const at = (hour, title) => eventOn(TUE, title, `${hour}:00`, `${hour}:20`);

async function addCalendar(week, name, people, events) {
  const folder = week.home.folder('Calendars', { [`${name}.ics`]: vcalendar(events) });
  await week.connect({ kind: 'ics_file', name, url: `${folder}/${name}.ics`, people });
}

test('whose an event is, and who may read it', async (t) => {
  const week = await Week.from(t, TUE, '09:00');
  await week.setEvents([at(10, 'Tom interview'), at(11, 'Milo football'), at(12, 'Lunch')]);
  await addCalendar(week, 'Work', ['Tom'], [at(13, 'Call about Milo'), at(14, 'Review')]);
  await addCalendar(week, 'Us', ['Priya', 'Tom'], [at(15, 'Counselling')]);
  await addCalendar(week, 'Errands', ['Priya'], [at(16, 'Pick up pills near school')]);
  const child = await Device.speaker(week.server, { member: 'Milo', scopes: 'read' });
  const readByChild = async () => {
    const { events } = await child.tap('get_calendar_events', {});
    return events.map(({ title }) => title).filter((title) => title !== 'Busy');
  };
  const peopleOf = async (title) => (await week.event(title)).people;

  await t.test("an adult's calendar is not a child's, even where it names them", async () => {
    assert.deepEqual(await readByChild(), ['Milo football', 'Lunch']);
  });

  await t.test('a former name still counts', async () => {
    await rename(week.owner, 'Tom', 'Thomas');
    await rename(week.owner, 'Milo', 'Miles');
    assert.deepEqual(await peopleOf('Tom interview'), ['Thomas']);
    assert.deepEqual(await peopleOf('Milo football'), ['Miles']);
    assert.deepEqual(await readByChild(), ['Milo football', 'Lunch']);
  });

  await t.test("a removed person's events bind nobody, and stay hidden", async () => {
    await remove(week.owner, 'Thomas');
    assert.deepEqual([await peopleOf('Tom interview'), await peopleOf('Review')], [[], []]);
    assert.deepEqual(await readByChild(), ['Milo football', 'Lunch']);
  });

  await t.test('a name means whoever has it now', async () => {
    await rename(week.owner, 'Nora', 'Milo');
    assert.deepEqual(await peopleOf('Milo football'), ['Milo']);
  });
});

test('a name is one that can be told from the others', async (t) => {
  const week = await Week.from(t, TUE, '20:00');
  await week.saveMorning();
  const add = (name, role = 'child') => week.owner.refusal('add_member', { name, role });
  await week.call('add_member', { name: 'Zoë', role: 'child' });
  assert.match(await add('Zoe\u0308'), /already a member/);
  assert.match(await add('Bathroom'), /in a routine is called/);
  const { member_id } = await person(week.owner, 'Milo');
  const renaming = week.owner.refusal('rename_member', { member_id, name: 'bathroom' });
  assert.match(await renaming, /in a routine is called/);

  await week.setContacts([{ name: 'Jordan', via: 'sms', address: '+447700900101', backup: true }]);
  assert.match(await add('Jordan', 'screen'), /already a contact/);
});

test('a departure moves with the deadline that it gave', async (t) => {
  const week = await Week.from(t, TUE, '20:00');
  const departures = [{ name: 'School run', at: '08:00', who: ['Priya', 'Nora'] }];
  await week.saveMorning({ ...SCHOOL_MORNING, departures });
  await changeRoutines(week.owner, {
    routine: { ...SCHOOL_MORNING, departures, deadline: '08:10' },
  });
  assert.equal((await savedRoutine(week.owner)).departures[0].at, '08:10');
});

test('a reset gives the demo its people back', async (t) => {
  const home = Home.create(t);
  const call = (tool, args = {}) => home.json(['call', tool, JSON.stringify(args), '--demo']);
  const members = async () => namesOf((await call('get_access')).members);
  const atFirst = await members();
  await call('rename_member', { member_id: 'Sam', name: 'Kim' });
  await call('remove_member', { member_id: 'Alex' });
  await call('reset_demo_scenario');
  assert.deepEqual(await members(), atFirst);
  assert.deepEqual((await call('read_departure')).routine.resources, ['sam', 'alex', 'bathroom']);
});
