// `kept household load`: a whole household from one file, or nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { fakeClock } from '../support/clock.mjs';
import { changeRoutines, read } from '../support/departure.mjs';
import {
  householdOf,
  load,
  loadFamily,
  stageFamily,
  writeHousehold,
} from '../support/families.mjs';
import { writeTree } from '../support/files.mjs';
import { assertHas } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { contactsOf, named, namesOf, rename } from '../support/people.mjs';
import { Wire } from '../support/wire.mjs';

const MONDAY = '2027-01-11';
const SUNDAY_NOON = '2027-01-10 12:00';

const FAMILIES = {
  leeds: {
    counts: { people: 4, helpers: 2, routines: 1, calendars: 4, folders: 3 },
    deadline: '08:00',
    event: { title: 'Mia Brownies', start: `${MONDAY}T18:15:00Z`, people: ['Mia'] },
  },
  chicago: {
    counts: { people: 5, helpers: 3, routines: 2, calendars: 5, folders: 3 },
    deadline: '08:05',
    event: { title: 'Noah bball', start: `${MONDAY}T21:45:00Z`, people: ['Noah'] },
  },
};

/** A saved routine's tasks as a household file writes them, but for what `after` names. */
function tasksAsInFile({ people, tasks }) {
  const labelOf = (id) => tasks.find((task) => task.id === id).label;
  return tasks.map(({ label, minutes, uses, after, alternatives: [quick] }) => ({
    label,
    minutes,
    who: uses.filter((name) => people.includes(name)).join(),
    needs: uses.filter((name) => !people.includes(name)),
    after: after.map(labelOf),
    quick,
  }));
}

for (const [family, { counts, deadline, event }] of Object.entries(FAMILIES)) {
  test(`the family in ${family}`, async (t) => {
    const home = Home.create(t);
    const file = householdOf(family);
    fakeClock(home, 'UTC', SUNDAY_NOON);
    assertHas(await load(home, stageFamily(home, family)), counts);
    const server = await home.serve();
    const [owner, wire] = [await server.connect(), await Wire.to(server)];

    await t.test('has its zone, locale, cars and folders', async () => {
      const { folders, you, ...household } = await owner.call('get_household');
      const { zone, locale, cars } = file;
      assertHas(household, { time_zone: zone, has_time_zone: true, locale, cars, demo: false });
      assert.equal(you.name, file.people[0].name);
      assert.deepEqual(namesOf(folders), [...file.folders].sort());
      for (const { name, path } of folders) assert.equal(path, home.path(family, name));
    });

    await t.test('has its people, the first of them the owner', async () => {
      const { members, helpers } = await owner.call('get_access');
      assert.deepEqual(namesOf(members), namesOf(file.people));
      for (const [index, { name, role, age, also = [] }] of file.people.entries())
        assertHas(named(members, name), { role, age, also, owner: index === 0 });
      assert.deepEqual(namesOf(helpers), namesOf(file.helpers));
      const contacts = await contactsOf(wire);
      for (const { name, minutes_away, also = [] } of file.helpers) {
        assertHas(named(helpers, name), { role: 'helper', also });
        assertHas(named(contacts, name), { minutes_away, backup: true, via: 'sms', address: '' });
      }
    });

    await t.test("has its morning, where `after` is first the same person's task", async () => {
      const [wanted] = file.routines;
      const { routines, left_out } = await owner.call('get_routines');
      const routine = named(routines, wanted.name);
      const { days, start, things, departures } = wanted;
      assertHas(routine, { days, start, things, departures, deadline });
      assert.deepEqual(left_out, []);
      assert.deepEqual(
        tasksAsInFile(routine),
        wanted.tasks.map((task) => ({ needs: [], after: [], quick: undefined, ...task })),
      );
      for (const { uses, after } of routine.tasks) {
        for (const earlier of routine.tasks.filter(({ id }) => after.includes(id)))
          assert.ok(earlier.uses[0] === uses[0] || earlier.label === 'Make breakfast', earlier.id);
      }
      const morning = await read(owner);
      assertHas(morning, { date: MONDAY, deadline });
      assert.equal(morning.schedule.length, wanted.tasks.length);
    });

    await t.test('has its calendars, which go on being read', async () => {
      const { connections } = (await wire.send('POST', '/api/connections/sync', {})).json;
      assert.deepEqual(namesOf(connections), namesOf(file.calendars));
      for (const { name, people = [] } of file.calendars)
        assertHas(named(connections, name), { people, problem: undefined });
      const { events } = await owner.call('get_calendar_events', { date: MONDAY });
      assertHas(events.find(({ title }) => title === event.title) ?? events, event);
    });

    await t.test('can save its forms as they came', async () => {
      const contacts = await contactsOf(wire);
      const saved = await wire.send('POST', '/api/contacts', { contacts });
      assert.deepEqual(saved.json.contacts, contacts, saved.text);

      const child = file.people.at(-1).name;
      await rename(owner, child, 'Robin');
      const { routines, version } = await owner.call('get_routines');
      const routine = { ...named(routines, 'School morning'), start: '06:20' };
      assert.equal(routine.departures.at(-1).who.at(-1), 'Robin');
      await changeRoutines(owner, { routine, version });
      const after = (await owner.call('get_routines')).routines;
      assert.deepEqual(namesOf(after), namesOf(routines));
      assert.deepEqual(named(after, 'School morning'), routine);
    });
  });
}

test('a household that is in use is refused', async (t) => {
  const assertRefused = async (home, family) => {
    const before = await home.call('get_access');
    const { error, code } = await load(home, stageFamily(home, family), { code: 2 });
    assert.equal(code, 'in_use', error);
    assert.deepEqual(await home.call('get_access'), before);
  };

  await t.test('when it was loaded before', async (t) => {
    const home = Home.create(t);
    await loadFamily(home, 'leeds', SUNDAY_NOON);
    for (const family of ['leeds', 'chicago']) await assertRefused(home, family);
    assertHas(await home.call('get_household'), { locale: 'en-GB', time_zone: 'Europe/London' });
  });

  await t.test('when it was set up by hand', async (t) => {
    const home = Home.create(t);
    await home.call('add_member', { name: 'Ada', role: 'child' });
    await assertRefused(home, 'leeds');
  });
});

test('of two loads at once, one takes effect whole', async (t) => {
  const home = Home.create(t);
  const families = Object.keys(FAMILIES);
  const results = await Promise.all(
    families.map((family) => home.run(['household', 'load', stageFamily(home, family)])),
  );
  const codes = results.map(({ code }) => code);
  assert.deepEqual([...codes].sort(), [0, 2], JSON.stringify(results));
  const { people, folders } = householdOf(families[codes.indexOf(0)]);
  assert.deepEqual(namesOf((await home.call('get_access')).members), namesOf(people));
  assert.deepEqual(namesOf((await home.call('get_household')).folders), folders.sort());
});

test('a server that is running shows the loaded household at once', async (t) => {
  const home = Home.create(t);
  fakeClock(home, 'UTC', SUNDAY_NOON);
  const server = await home.serve();
  const [owner, demo] = [await server.connect(), await server.connect({ demo: true })];
  assertHas((await owner.call('get_today')).setup, { people: false, morning: false });
  const demoBefore = await demo.call('get_household');

  const { code, stdout } = await home.run(['household', 'load', stageFamily(home, 'chicago')]);
  assert.equal(code, 0);
  assert.match(stdout, /5 people/);
  const today = await owner.call('get_today');
  assertHas(today, { now: '06:00', time_zone: 'America/Chicago', locale: 'en-US' });
  assertHas(today.setup, { people: true, morning: true, calendar: true, folder: true });
  assertHas(today.departure, { date: MONDAY, deadline: '08:05' });
  assert.ok(today.events.length > 0);
  assert.equal((await owner.call('get_household')).you.name, 'Sarah');
  assert.deepEqual(await demo.call('get_household'), demoBefore);
});

test('--now and --as', async (t) => {
  const home = Home.create(t);
  const setClock = fakeClock(home, 'UTC', '2031-06-01 12:00');
  const file = stageFamily(home, 'chicago');

  await t.test('a time that is none loads nothing', async () => {
    const { error } = await load(home, file, { args: ['--now', 'teatime'], code: 2 });
    assert.match(error, /--now/);
  });

  await t.test("the calendars are read as at that time, in the household's zone", async () => {
    await load(home, file, { args: ['--now', '2027-01-10T19:00'] });
    setClock('2027-01-11 01:02');
    const { calendars, events } = await home.call('get_calendar_events', { date: MONDAY });
    assert.deepEqual(
      new Set(calendars.map(({ as_of }) => as_of)),
      new Set([`${MONDAY}T01:00:00Z`]),
    );
    assert.ok(events.some(({ title }) => title === FAMILIES.chicago.event.title));
  });

  await t.test('a dry run takes both, and a real one no --now', async () => {
    const say = ['say', "I'm 25 minutes late", '--as', 'Mike', '--now', '2027-01-12T15:00'];
    const { intent, slots } = await home.json([...say, '--dry-run']);
    assert.deepEqual([intent, slots.minutes], ['disruption.commute', 25]);
    assert.match((await home.json(say, { code: 2 })).error, /--dry-run/);
    assert.equal((await home.call('prepare_recovery_context')).disruption, undefined);
  });

  await t.test('the speaker is who --as names, by any of their names', async () => {
    await home.json(['say', "I'm 25 minutes late", '--as', 'Dad']);
    assert.equal((await home.call('prepare_recovery_context')).disruption.who, 'Mike');
    const { code } = await home.json(['say', 'yes', '--as', 'Zed'], { code: 2 });
    assert.equal(code, 'unknown_person');
  });
});

/** [the place that is named, what is put there], each in the file of the family in Leeds. */
const BAD_VALUES = [
  ['zone', 'Europe/Leeds'],
  ['locale', 'not a locale'],
  ['cars', -1],
  ['people', undefined],
  ['people[0].name', ''],
  ['people[1].name', 'priya'],
  ['people[2].role', 'cat'],
  ['people[2].age', 'ten'],
  ['people[3].age', -7],
  ['helpers[0].name', 'Tom'],
  ['helpers[1].minutes_away', -5],
  ['routines[0].days[1]', 'someday'],
  ['routines[0].start', '7:75'],
  ['routines[0].departures[0].at', 'eight-ish'],
  ['routines[0].departures[0].who', ['Mia', 'Zed']],
  ['routines[0].tasks[2].who', 'Zed'],
  ['routines[0].tasks[2].minutes', 0],
  ['routines[0].tasks[2].label', undefined],
  ['routines[0].tasks[4].needs', ['Sauna']],
  ['routines[0].tasks[5].after', ['Juggling']],
  ['routines[0].tasks[6].quick.minutes', 0],
  ['calendars[1].people', ['Zed']],
  ['calendars[3].file', 'missing.ics'],
  ['calendars[3].file', 'notes.txt'],
  ['folders[2]', 'notes.txt'],
];

/** [the place that is named, what is wrong, how to make it so] */
const BAD_FILES = [
  ...BAD_VALUES.map(([place, value]) => [
    place,
    JSON.stringify(value) ?? 'missing',
    (file) => {
      const keys = place.match(/\w+/g);
      keys.slice(0, -1).reduce((part, key) => part[key], file)[keys.at(-1)] = value;
    },
  ]),
  ['people', 'without an adult', (file) => file.people.forEach((each) => (each.role = 'child'))],
  ['routines[0]', 'without an end', (file) => delete file.routines[0].departures],
  [
    'routines[0].tasks',
    'in a circle',
    (file) => (file.routines[0].tasks[0].after = ['Get dressed']),
  ],
];

test('a bad file names the place, and loads nothing', async (t) => {
  const home = Home.create(t);
  const good = stageFamily(home, 'leeds');
  writeTree(home.path('leeds'), { 'notes.txt': 'Not a calendar.' });
  const server = await home.serve();
  const [owner, wire] = [await server.connect(), await Wire.to(server)];
  const holdings = async () => {
    const { members, helpers, rules } = await owner.call('get_access');
    const { connections, contacts } = (await wire.get('/api/connections')).json;
    const { routines } = await owner.call('get_routines');
    const household = await owner.call('get_household');
    return { members, helpers, rules, connections, contacts, routines, household };
  };
  const empty = await holdings();

  for (const [place, what, spoil] of BAD_FILES) {
    await t.test(`${place}: ${what}`, async () => {
      const file = householdOf('leeds');
      spoil(file);
      const refused = await load(home, writeHousehold(home, 'leeds', file), { code: 2 });
      assert.ok(refused.place?.startsWith(place), JSON.stringify(refused));
      assert.ok(refused.error.includes(place), refused.error);
      assert.deepEqual(await holdings(), empty);
    });
  }

  for (const [what, path, pattern] of [
    ['broken JSON', () => writeHousehold(home, 'leeds', '{"zone": "UTC",\n "cars": }'), /line 2/],
    ['a list', () => writeHousehold(home, 'leeds', []), /object/],
    ['no file', () => home.path('absent.json'), /absent\.json/],
  ]) {
    await t.test(what, async () => {
      const { code, stdout, stderr } = await home.run(['household', 'load', path()]);
      assert.deepEqual([code, stdout], [2, ''], stderr);
      assert.match(stderr, pattern);
    });
  }

  await t.test('and a good file then loads', async () => {
    assert.deepEqual(await holdings(), empty);
    assertHas(await load(home, good), FAMILIES.leeds.counts);
  });
});
