// What one utterance leaves open for the next.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { read } from '../support/departure.mjs';
import { Device } from '../support/device.mjs';
import { backupsBy, PICKUP } from '../support/family.mjs';
import { listFiles } from '../support/files.mjs';
import { approve, assertHas, PHOTOS, proven } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { eventOn, TUE, WED, Week } from '../support/week.mjs';

test('a conversation', async (t) => {
  const week = await Week.from(t, TUE, '07:20');
  const { tom, priya } = week;
  await week.saveMorning();
  await week.plugIn();
  const downloads = await week.grant('Downloads', { 'bill.pdf': 'the bill' });
  const done = async () =>
    (await read(week.owner)).routine.tasks.filter((task) => task.done).map(({ id }) => id);

  await t.test('asks for a missing detail, of the person who left it out', async () => {
    assertHas(await tom.say("the bathroom's taken", /^Until when\?$/), { asks: true, calls: [] });
    assert.deepEqual((await priya.say('half past seven')).calls, []);
    await tom.say('half past seven');
    assertHas((await read(week.owner)).routine.blocks[0], { resource: 'bathroom', to: '07:30' });

    await tom.say("I'm running late", /how many minutes\?$/);
    await tom.say('twenty');
    assert.equal((await week.context()).disruption.delay_minutes, 20);
  });

  await t.test('forgets a question after five minutes', async () => {
    await tom.say('tidy up that folder', /^Which folder\?$/);
    week.setTime('07:26');
    await tom.say('Downloads');
    assert.deepEqual(await week.waiting(), []);
  });

  await t.test('does two things that are asked in one breath', async () => {
    const { calls } = await tom.say('um lunches are done and back up my photos');
    assert.deepEqual(
      calls.map(({ tool }) => tool),
      ['draft_update', 'run_task'],
    );
    assert.deepEqual(await done(), ['lunches']);
    proven(await week.untilReceipts('file_backup', 1));
  });

  await t.test('acts on no negation, retraction or exception', async () => {
    const before = await week.receipts();
    for (const words of [
      "don't tidy Downloads",
      "the shower isn't done",
      "back up my photos no wait don't",
      'back up my photos except the beach ones',
      "we haven't left yet",
    ])
      await tom.say(words);
    assert.deepEqual([await week.receipts(), await week.waiting()], [before, []]);
  });

  await t.test('"undo that" is of what the speaker did', async () => {
    await priya.say("I've had my shower");
    await tom.say('Milo has brushed his teeth');
    await priya.say('undo that');
    assert.deepEqual(await done(), ['teeth', 'lunches']);
  });

  await t.test('"every night" repeats the last chore', async () => {
    await tom.say('do that every night at eleven', /back up Photos every night at 23:00/);
    await tom.say('no thanks');
    assert.deepEqual((await week.today()).schedules, []);
  });

  await t.test(
    "a yes to Kept's own question ticks the task off, and approves nothing",
    async () => {
      week.goTo(WED, '07:40');
      await priya.say('tidy Downloads');
      await tom.say('how are we doing', /(is it|are they) done\?$/);
      await tom.say('yes');
      assert.deepEqual(listFiles(downloads), ['bill.pdf']);
      assert.ok((await done()).includes('shower'));
    },
  );

  await t.test('a doubtful yes is no yes', async () => {
    await tom.say('tidy Downloads', /Shall I\?$/);
    for (const words of ['yes but not now', 'maybe', 'yes if Priya agrees']) await tom.say(words);
    assert.deepEqual(listFiles(downloads), ['bill.pdf']);
  });

  await t.test(
    'a shared speaker asks for the PIN, again if it is wrong, and logs none',
    async () => {
      const scopes = 'read,propose,approve';
      const speaker = await Device.speaker(week.server, { scopes, pin: '4071' });
      await speaker.say('tidy Downloads');
      await speaker.say('yes', /PIN\?$/);
      await speaker.say('one two three four', /wrong/);
      assert.deepEqual(listFiles(downloads), ['bill.pdf']);
      proven(await week.owner.settled(await speaker.say('four oh seven one')));
      await speaker.say('undo the tidy-up');
      await speaker.say('yes 1234', /wrong/);
      await speaker.say('undo the tidy-up');
      proven(await week.owner.settled(await speaker.say('Yes please, 4071.')));
      assert.deepEqual(listFiles(downloads), ['bill.pdf']);
      const { contents } = await week.owner.mcp.readResource({ uri: 'kept://logs' });
      assert.doesNotMatch(contents[0].text + week.server.process.stderr, /\b4071\b/);
    },
  );
});

test('a conversation about a delay', async (t) => {
  const week = await Week.from(t, TUE, '14:50');
  const { priya } = week;
  await week.saveMorning();
  await week.setContacts(backupsBy('sms', () => '+447700900123'));
  await week.setEvents([PICKUP, eventOn(TUE, 'Tom: site visit', '14:00', '17:00')]);
  await priya.say("train's 25 minutes late", /Jordan/);

  await t.test('takes neither thanks nor another name for a yes', async () => {
    for (const words of ['okay thanks', 'ask Gran']) await priya.say(words);
    assert.deepEqual(await week.receipts('message'), []);
  });

  await t.test('a no is to what was just offered, whatever else waits', async () => {
    const before = await week.waiting();
    await priya.say('no school tomorrow', /Shall I\?$/);
    assert.equal((await priya.say('no')).verdict, 'declined');
    assert.deepEqual(await week.waiting(), before);
  });

  await t.test('adds to it, and ends it', async () => {
    await priya.say('another ten minutes late');
    assert.equal((await week.context()).disruption.delay_minutes, 35);
    await priya.say("I'm on time now");
    assert.deepEqual((await week.today()).attention, []);
  });

  const status = async () => (await week.context()).covers[0].status;

  await t.test('takes no question or hope for a report', async () => {
    await priya.say("train's 25 minutes late", /Jordan/);
    await priya.say('yes');
    for (const words of ['has Milo been collected', 'can Jordan do it', 'I hope Gran has him'])
      await priya.say(words);
    assert.equal(await status(), 'asked');
  });

  await t.test("passes on a contact's yes, and their taking it back", async () => {
    await priya.say('Jordan says yes');
    assert.equal(await status(), 'covered');
    await priya.say("Jordan says he can't do it", /next option is to ask Gran/);
    assert.equal(await status(), 'uncovered');
  });

  await t.test('says who does what, and whose delay it is', async () => {
    await priya.say("who's doing pickup today", /^Nobody.*15:30/);
    await priya.say("I'm on time now");
    await approve(week.owner, await week.call('draft_cover', { event: 'Milo', assign: 'Priya' }));
    await priya.say("who's doing pickup today", /15:30.*Priya|Priya.*15:30/);
    await priya.say('my husband is running thirty minutes late');
    assertHas((await week.context()).disruption, { who: 'Tom', delay_minutes: 30 });
  });
});

test('stray talk after "which one?" approves nothing', async (t) => {
  const home = Home.create(t);
  const say = (words) => home.json(['say', words, '--demo']);
  await say('find safe pickup options');
  for (const words of ['wait a second', 'where is jordan', 'dinner smells nice', "that's all"]) {
    assert.match((await say('yes')).speech, /which one/i);
    assert.equal((await say(words)).receipt_id, undefined, words);
  }
  await say('yes');
  assert.ok((await say('the dinner one')).receipt_id);
});

test('the options are those of what is wrong, and one no answers a whole plan', async (t) => {
  const home = Home.create(t);
  const say = async (words) => (await home.json(['say', words, '--demo'])).speech;
  assert.match(await say('what are our options'), /Jordan/);
  assert.match(await say("my flight's delayed by two hours"), /Dinner/);
  const { plans } = await home.json(['call', 'list_plans', '{}', '--demo']);
  assert.match(JSON.stringify(plans), /For Airport pickup, expect Sam/);
  assert.match(await say('no'), /^All right, I won't\. Nothing was changed\.$/);
  const { alternatives } = await home.json(['call', 'find_alternatives', '{}', '--demo']);
  assert.ok(alternatives.length > 0);
});

test('two changes to a morning in one breath wait as one', async (t) => {
  const home = Home.create(t);
  const say = (words) => home.json(['say', words, '--demo']);
  await say('lunches are done and the bathroom is blocked until 7:52');
  assert.equal((await say('yes')).verdict, 'done-and-proven');
  const { routine } = await home.json(['call', 'read_departure', '{}', '--demo']);
  assert.ok(routine.blocks.length > 0 && routine.tasks.some((task) => task.done));
});

test('kept say keeps its context from one command to the next', async (t) => {
  const home = Home.create(t);
  const say = (words, ...flags) => home.json(['say', words, ...flags]);
  await home.call('grant_folder', { path: home.folder('Photos', PHOTOS) });
  assertHas(await say('tidy up my photos'), { asks: true, page: 'review' });
  assertHas(await say('yes'), { verdict: 'done-and-proven' });
  assert.ok(listFiles(home.path('Photos')).includes('Images/beach.jpg'));

  const offers = [];
  for (const words of ["I'm stuck, forty minutes late", 'the other one', 'the cheaper one']) {
    const { speech, plan_id } = await say(words, '--demo');
    assert.match(speech, /simulated/);
    const { plans } = await home.json([
      'call',
      'list_plans',
      JSON.stringify({ plan_id }),
      '--demo',
    ]);
    offers.push(plans[0].actions[0].summary);
  }
  assert.notEqual(offers[1], offers[0]);
  assert.equal(offers[2], offers[0]);
});
