// What a sentence records, what Kept says back, and what a yes or an undo is then of.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Device } from '../support/device.mjs';
import { ServedFamily } from '../support/families.mjs';
import { listFiles, writeTree } from '../support/files.mjs';
import { dice } from '../support/jams/dice.mjs';
import { until } from '../support/until.mjs';

const ADULT = 'read,propose,approve,admin';

async function leeds(t, time) {
  const family = await ServedFamily.from(t, 'leeds', time);
  const device = (member, scopes = ADULT) => Device.speaker(family.server, { member, scopes });
  writeTree(family.home.path('leeds', 'Downloads'), { 'bill.pdf': 'the bill' });
  const tasks = async () => (await family.morning()).routine.tasks;
  return Object.assign(family, {
    priya: await device('Priya'),
    tom: await device('Tom'),
    tasks,
    done: async () => (await tasks()).filter(({ done }) => done).map(({ id }) => id),
    waiting: async () => (await family.call('list_plans')).plans,
    downloads: () => listFiles(family.home.path('leeds', 'Downloads')),
  });
}

test('a morning', async (t) => {
  const family = await leeds(t, '2027-01-12 07:17');
  const { priya, tom } = family;

  await t.test('tells done from doing and not yet, and names each', async () => {
    await priya.say('Leo is still getting dressed', /^Get dressed for Leo is under way; /);
    await priya.say("Mia's not had breakfast yet", /^Breakfast for Mia is still to do; /);
    assert.deepEqual(await family.done(), []);
    const { calls } = await tom.say(
      "I've fed the cat and Mia has packed her bag",
      /Feed the cat for Tom and .*Pack bag for Mia; /,
    );
    assert.equal(calls.length, 1, 'one breath is one change');
    assert.deepEqual((await family.done()).sort(), ['mia-pack-bag', 'tom-feed-the-cat']);
  });

  await t.test("undoes one's own last act, and names it", async () => {
    await priya.say('Leo has had breakfast');
    await tom.say('undo that', /undone.*no longer stands.*Feed the cat/);
    assert.deepEqual(await family.done(), ['leo-breakfast']);
    await tom.say('undo that', /by Priya.*Breakfast.*Shall I undo that\?$/);
    await tom.say('no');
    assert.deepEqual(await family.done(), ['leo-breakfast']);
  });

  await t.test('lets a task run until the time that is said', async () => {
    await priya.say('Mia is in the shower until 7:31', /^Shower for Mia goes on until 7:31; /);
    const { schedule, late_schedule, routine } = await family.morning();
    const slots = [...schedule, ...late_schedule];
    assert.equal(slots.find(({ task }) => task === 'mia-shower').end, '07:31');
    assert.deepEqual(routine.blocks, []);
  });

  await t.test('asks about a word that it cannot place, restating the rest', async () => {
    await priya.say('Leo has brushed his teeth on Friday', /“Friday”.*Brush teeth for Leo\?$/);
    await priya.say('no');
    assert.deepEqual(await family.done(), ['leo-breakfast']);
  });

  await t.test('takes thanks for nothing, and "Leo is done" for his tasks alone', async () => {
    family.goTo('2027-01-13 07:50');
    await priya.say('how are we doing', /done\?$/);
    await priya.say('ok thanks');
    assert.deepEqual(await family.done(), []);
    await priya.say('how are we doing', /done\?$/);
    await priya.say('Leo is done', /^Ticked off .*Leo/);
    const done = await family.done();
    assert.ok(done.length > 0 && done.every((id) => id.startsWith('leo-')), done.join());
  });

    await t.test('takes "all but" for what is not done', async () => {
    await priya.say('how are we doing');
    await priya.say('all but the cat', /^Feed the cat for Tom is still to do/);
  });

  await t.test("ends nobody else's morning when one has left", async () => {
    await tom.say("I've left", /^Tom has left; /);
    assert.deepEqual((await family.morning()).gone, ['Tom']);
  });

  await t.test("asks before it ticks tomorrow's task, or undoes an old one", async () => {
    family.goTo('2027-01-13 19:30');
    await priya.say('Leo has brushed his teeth', /hasn't begun.*\?$/);
    await priya.say('no');
    assert.deepEqual(await family.done(), []);
    await priya.say('undo that', /at 7:50.*Shall I undo that\?$/);
  });
});

test('a yes', async (t) => {
  const family = await leeds(t, '2027-01-12 07:20');
  const { priya, tom } = family;

  await t.test("never reaches another's proposal unless that is read out first", async () => {
    await priya.say('tidy Downloads', /Shall I\?$/);
    await tom.say('ok');
    assert.deepEqual(family.downloads(), ['bill.pdf']);
    await tom.say('yes', /^Which one: .*Downloads.*ask Gran/);
    assert.deepEqual(family.downloads(), ['bill.pdf']);
    await tom.say('the downloads one');
    await until('the tidy-up', () => family.downloads().includes('Documents/bill.pdf'));
  });

  await t.test('is to all that one breath proposed', async () => {
    await priya.say("Leo's sick today and remind me at 9 to ring the doctor", /Leo.*doctor.*\?$/);
    await priya.say('yes');
    const week = await family.call('get_week');
    assert.equal(week.days[0].people.Leo, 'sick');
    assert.equal(week.reminders[0].text, 'Ring the doctor');
  });

  await t.test('follows the answers to what was missing', async () => {
    await tom.say('put the dentist in the calendar', /day\?$/);
    await tom.say('Friday', /time\?$/);
    await tom.say('half three', /dentist.*15:30.*Shall I\?$/i);
        await tom.say('no, Thursday', /dentist on Thu.*15:30/i);
    await tom.say('undo that', /won't/);
    assert.doesNotMatch(JSON.stringify(await family.waiting()), /dentist/i);
  });
});

test('an offer', async (t) => {
  const family = await leeds(t, '2027-01-12 14:30');
  const { priya, tom } = family;

  for (const [first, correction, offer, recorded] of [
    ['Tom is sick', 'sorry I meant Mia', /Mia is sick/, /^That's saved: Mia is sick today\.$/],
    ['no school tomorrow', 'no, Thursday', /Thursday/, /^That's saved: .*Thu, 14 Jan/],
    ["I'm in Belfast Monday to Thursday", 'no, Tuesday to Friday', /Priya is away/, /Friday/],
    ['put the plumber in on Friday at 2', 'actually make it 3', /15:00/, /Plumber/],
    ['remind me at eight to ring Jo', 'no at nine', /21:00/, /21:00.*Ring Jo/],
  ]) {
    await t.test(`is corrected by "${correction}"`, async () => {
      const { plan_id } = await priya.say(first);
      await priya.say(correction, offer);
      assert.ok((await family.waiting()).every((plan) => plan.plan_id !== plan_id));
      await priya.say('yes', recorded);
    });
  }

  for (const objection of ["don't do that yet", 'yes but not the pdf', 'hang on']) {
    await t.test(`is no longer open after "${objection}"`, async () => {
      for (const text of ['tidy Downloads', objection, 'okay']) await priya.say(text);
      assert.deepEqual(family.downloads(), ['bill.pdf']);
    });
  }

  await t.test('that is turned down is named', async () => {
    await tom.say("I'm away on Monday");
    await tom.say('no', /^All right, I won't note that Tom is away/);
  });

  await t.test('of several does not swallow a new request', async () => {
    await tom.say('yes', /^Which one/);
    await tom.say("I can't do pickup on Friday", /Tom can't/);
  });
});

test('"it" is the event that Kept has just told of', async (t) => {
  const { priya, done } = await leeds(t, '2027-01-12 07:17');
  for (const text of ['put the plumber in on Friday at 2', 'yes', 'Mia has had breakfast'])
    await priya.say(text);
  for (const [text, offer] of [
    ['move it to four', /move Plumber.*16:00.*Shall I\?$/],
    ['cancel it', /cancel Plumber.*\?$/],
  ]) {
    await priya.say('when is the plumber?');
    await priya.say(text, offer);
    await priya.say('no');
  }
  assert.deepEqual(await done(), ['mia-breakfast']);
  for (const text of ['when is the plumber?', "what's on tomorrow"]) await priya.say(text);
  assert.equal((await priya.say('move it to four')).plan_id, undefined);
});

test('no conversation approves what it was not shown', async (t) => {
  const family = await leeds(t, '2027-01-12 07:40');
  const { between, pick } = dice(13);
  const asides = ['how are we doing', "what's on Friday", 'the dog is barking', 'ok thanks', 'Leo is done'];
  const answers = ['yes', 'yes', 'yes', 'yes please',  'ok', 'go ahead', 'no', 'the first one', 'both', 'undo that'];
  const lastHeard = new Map();
  let made = 0;
    let approved = 0;
  let speaker = family.priya;
  for (let step = 0; step < 200; step++) {
        speaker = pick([speaker, speaker, family.priya, family.tom]);
    const roll = between(0, 1);
    if (roll < 0.08) {
      await family.call('draft_message', { text: `errand${++made}`, time: '18:00' });
      continue;
    }
    const text = roll < 0.3 ? `remind me at 6pm about errand${++made}` : pick(roll < 0.5 ? asides : answers);
    const before = (await family.call('get_week', { days: 1 })).reminders.map((each) => each.text);
    const { speech, calls, asks } = await speaker.wire.send('POST', '/api/say', { text }).then(({ json }) => json);
    const after = (await family.call('get_week', { days: 1 })).reminders.map((each) => each.text);
    for (const reminder of after.filter((each) => !before.includes(each))) {
      assert.match(lastHeard.get(speaker), new RegExp(`${reminder}\\b`, 'i'), `step ${step}: ${text}`);
      approved++;
    }
    if (asks || calls.length > 0) lastHeard.set(speaker, speech);
  }
  assert.ok(approved >= 5, 'some were approved');
});

test('backups', async (t) => {
  const family = await leeds(t, '2027-01-12 20:00');
  const { priya } = family;
  await family.call('grant_folder', { path: family.home.folder('USB'), role: 'backup' });
  await priya.say('are my downloads backed up?', /^Downloads has never been backed up/);
  await priya.say('back up Downloads');
  await priya.say('check the disk');
  const standing = /^Downloads (is being backed up now|was backed up and proven at 20:0)/;
  await until('the backup', async () =>
    (await priya.say('are my downloads backed up?', standing)).speech.includes('proven'),
  );
  assert.deepEqual((await priya.say("back up Kept's own settings", /^Which folder\?$/)).calls, []);
  await priya.say('back up Downloads every Monday and Thursday', /every Monday and Thursday/);
});

test("a household's own words", async (t) => {
  const family = await leeds(t, '2027-01-12 07:20');
  const { priya } = family;
  const post = (route, body, device = priya) => device.wire.send('POST', `/api/wordings${route}`, body);
  const missed = async () => (await priya.wire.get('/api/wordings')).json.missed.map(({ text }) => text);

  await t.test('an adult sees what was not understood, but never a PIN', async () => {
    for (const text of ['wagons roll', 'four oh seven one']) await priya.say(text);
    assert.deepEqual(await missed(), ['wagons roll']);
    const mia = await Device.speaker(family.server, { member: 'Mia', scopes: 'read,propose' });
    assert.equal((await mia.wire.get('/api/wordings')).status, 403);
    assert.equal((await post('', { said: 'bubs', means: 'Leo' }, mia)).status, 403);
  });

  await t.test('a nickname and a wording are taught, and forgotten', async () => {
    await post('', { said: 'Bubs', means: 'Leo' });
    await post('', { said: 'wagons roll', means: 'how are we doing' });
    assert.deepEqual(await missed(), []);
    await priya.say("bubs's had breakfast", /^Ticked off Breakfast for Leo/);
    assert.equal((await priya.say('Wagons roll!')).heard[0].intent, 'departure.status');
    await post('/forget', { said: 'wagons roll' });
    assert.equal((await priya.say('wagons roll')).heard[0].intent, 'none');
  });

  await t.test('nothing is taught that could approve, or that Kept would not understand', async () => {
    for (const [said, means] of [['righto', 'yes'], ['not', 'Leo'], ['Mia', 'Leo'], ['zorp', 'blarg']])
      assert.equal((await post('', { said, means })).status, 400, said);
  });

  await t.test('text over 2,000 characters is refused', async () => {
    const text = 'Leo is dressed '.repeat(140);
    assert.equal((await priya.wire.send('POST', '/api/say', { text })).status, 400);
    const { code, stderr } = await family.home.run(['say', text]);
    assert.deepEqual([code, /2,000/.test(stderr)], [2, true]);
  });
});
