// What a disruption breaks in a household's own calendar, and what can still work.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  affected,
  backupsBy,
  eventToday,
  Family,
  indexOf,
  LATE_TRAIN,
  optionFor,
  PICKUP,
  PROFILE,
  rule,
  TOM_BUSY,
} from '../support/family.mjs';
import { approve, assertHas, assertVerdict, idsOf, statusOf } from '../support/household.mjs';
import { rpc } from '../support/wire.mjs';

const PHONE = '+447700900123';
const TAXI = {
  name: 'Town Cars',
  wait_minutes: 5,
  minutes: 20,
  cost: 12.5,
  phone: '+442079460456',
};

async function familyWith(t, events, profile) {
  const family = await Family.serve(t);
  await family.setProfile(profile);
  await family.setContacts(backupsBy('sms', () => PHONE));
  await family.setEvents(events);
  return family;
}

test('a late train', async (t) => {
  const family = await familyWith(t, [PICKUP, TOM_BUSY]);

  await t.test('puts the pickup at risk, and Jordan is offered before Gran', async () => {
    const context = await family.context({ request: "train's 25 minutes late" });
    assertHas(context.disruption, LATE_TRAIN);
    assertHas(context.impact.nodes[1], { title: 'Pick up Milo', late_minutes: 15, depth: 1 });
    assert.match(context.speech, /Pick up Milo/);
    assertHas(optionFor(context, /Jordan/), {
      arrival: '15:00',
      buffer_minutes: 30,
      recommended: true,
    });
    assertHas(optionFor(context, /Gran/), { arrival: '15:10', eligible: true, recommended: false });
    assert.equal(optionFor(context, /Tell/).eligible, false, 'a child cannot be left waiting');
  });

  await t.test('is heard in other words too', async () => {
    for (const [request, delay_minutes] of Object.entries({
      "I'm stuck, forty minutes late": 40,
      'running half an hour behind': 30,
      'stuck in traffic, about twenty-five mins': 25,
      "I'll be an hour and a half late": 90,
    })) {
      assertHas((await family.context({ request })).disruption, { who: 'Priya', delay_minutes });
    }
  });

  await t.test('that breaks nothing says so, and plans nothing', async () => {
    const context = await family.context({ ...LATE_TRAIN, delay_minutes: 10 });
    assert.deepEqual([affected(context), context.options], [[], []]);
    assert.match(context.speech, /nothing/i);
    assert.equal((await family.call('propose_recovery_plan')).plan_id, undefined);
  });

  await t.test('can be recorded by get_travel_status, and taken back', async () => {
    await family.call('get_travel_status', { delay_minutes: 25 });
    assert.deepEqual(affected(await family.context()), ['Pick up Milo']);
    const plan = await family.call('propose_recovery_plan');
    assertHas(await family.context({ clear: true }), { disruption: undefined, options: [] });
    assert.equal(await statusOf(family.owner, plan), 'stale');
  });

  await t.test(
    'is reported with the report scope, and approved by no assistant without its own',
    async () => {
      const reader = await family.server.connect({ scopes: 'read' });
      await reader.refusal('prepare_recovery_context', LATE_TRAIN);
      await reader.refusal('get_travel_status', { delay_minutes: 25 });
      assert.equal((await reader.call('prepare_recovery_context')).disruption, undefined);

      await family.context(LATE_TRAIN);
      const assistant = await family.server.connect({ scopes: 'read,report,propose' });
      const plan = await assistant.call('propose_recovery_plan');
      await assistant.refusal('report_outcome', { ...idsOf(plan), outcome: 'done' });
      await family.owner.refusal('report_outcome', { ...idsOf(plan), outcome: 'done' });
      assert.equal(await statusOf(family.owner, plan), 'proposed');
    },
  );

  await t.test('with a value that makes no sense is refused, and changes nothing', async () => {
    const { disruption, budget } = await family.context(LATE_TRAIN);
    for (const bad of [
      { delay_minutes: -5 },
      { delay_minutes: 1e9 },
      { who: 'Nobody' },
      { deadline: '25:61' },
      { budget: -1 },
      { kind: 'flight_delayed' },
    ]) {
      await family.owner.refusal('prepare_recovery_context', {
        delay_minutes: 30,
        budget: 5,
        ...bad,
      });
    }
    await family.owner.refusal('propose_recovery_plan', { option_id: 'teleport' });
    const trips = [{ to: 'School', minutes: -1 }];
    await family.owner.refusal('set_recovery_profile', { profile: { ...PROFILE, trips } });
    assertHas(await family.context(), { disruption, budget });
  });

  await t.test("is answered by a text from Priya's own phone, which Kept cannot see", async () => {
    const plan = await family.call('propose_recovery_plan');
    const { link, text } = plan.actions[0].preview;
    assert.ok(link.startsWith(`sms:${PHONE}`), link);
    assert.equal(decodeURIComponent(link.split('body=')[1]), text);
    assertVerdict(await approve(family.owner, plan), 'done-unverified');
    assert.notEqual((await family.context()).covers[0].status, 'covered');
  });
});

test('a delay runs any number of steps deep, and stops where there is slack', async (t) => {
  const hours = ['15', '16', '17', '18', '19'];
  const chain = hours.map((hour) =>
    eventToday(hour, `Step ${hour}`, `${hour}:00`, `${hour}:55`, 'CATEGORIES:movable'),
  );
  const others = [
    eventToday('tom', 'Tom at the gym', '15:00', '16:00'),
    eventToday('film', 'Film', '21:00', '23:00'),
  ];
  const meeting = eventToday('meeting', 'Meeting with Priya', '14:00', '15:00');
  const family = await familyWith(t, [meeting, ...chain, ...others], {
    rules: [rule('Step', { people: ['Priya'] })],
  });
  const { impact } = await family.context({ kind: 'meeting_overrun', delay_minutes: 40 });
  assert.deepEqual(
    impact.nodes.slice(1).map(({ title, depth, late_minutes }) => [title, depth, late_minutes]),
    hours.map((hour, n) => [`Step ${hour}`, n + 1, 40 - 5 * n]),
  );
  const ids = impact.nodes.map(({ id }) => id);
  assert.deepEqual(
    impact.edges.map(({ from, to }) => [from, to]),
    hours.map((_, n) => ids.slice(n, n + 2)),
  );
  assert.ok(impact.edges.every(({ why, source }) => why && source));
});

test('a protected plan is never offered up', async (t) => {
  const play = eventToday(
    'play',
    'School play',
    '15:30',
    '16:30',
    'LOCATION:School',
    'CATEGORIES:Protected',
  );
  const family = await familyWith(t, [play], { rides: [TAXI] });
  const { protected_plans } = await family.call('get_user_constraints');
  assert.deepEqual(
    protected_plans.map(({ title }) => title),
    ['School play'],
  );
  const context = await family.context(LATE_TRAIN);
  assert.deepEqual(
    context.options.filter(({ eligible }) => eligible).map(({ kind }) => kind),
    ['ride'],
  );
  assert.match(optionFor(context, /Tell/).reason, /protected/);

  assert.equal((await family.context({ budget: 12 })).recommendation, undefined);
});

test('a child is offered no ride alone', async (t) => {
  const judo = eventToday('judo', 'Milo at judo', '15:30', '16:30', 'LOCATION:School');
  const family = await familyWith(t, [judo], { rides: [TAXI] });
  const ride = optionFor(await family.context({ ...LATE_TRAIN, who: 'Milo' }), /Town Cars/);
  assert.equal(ride.eligible, false);
  assert.match(ride.reason, /child/);
});

for (const [outcome, cover] of [
  ['done', true],
  ['not_done', false],
]) {
  test(`a ride is the person's to book, and stays open until they say ${outcome}`, async (t) => {
    const family = await familyWith(t, [PICKUP], { rides: [TAXI] });
    const { option_id } = optionFor(await family.context(LATE_TRAIN), /Town Cars/);
    const plan = await family.call('propose_recovery_plan', { option_id });
    const ride = indexOf(plan, 'booking', { cost: 12.5, phone: TAXI.phone });
    assertVerdict(await approve(family.owner, plan, ride), 'done-unverified');
    assert.equal(await statusOf(family.owner, plan, ride), 'waiting');

    const reported = await family.call('report_outcome', { ...idsOf(plan, ride), outcome });
    const receipt = await family.owner.settled(reported);
    assert.equal(receipt.steps[0].status === 'failed', !cover);
    assert.doesNotMatch(receipt.speech, /proven/i);
    assert.equal(affected(await family.context()).length === 0, cover);
  });
}

test('a page that shows the delay hears at once of an approved booking', async (t) => {
  const family = await familyWith(t, [PICKUP], { rides: [TAXI] });
  const { option_id } = optionFor(await family.context(LATE_TRAIN), /Town Cars/);
  const plan = await family.call('propose_recovery_plan', { option_id });
  const session = await family.wire.session();
  const stream = await session.begin('GET', '/mcp').reply;
  await session.post(rpc('resources/subscribe', { uri: 'kept://recovery' }));
  await approve(family.owner, plan, indexOf(plan, 'booking'));
  await stream.received('notifications/resources/updated');
});

test('a cancelled flight is replaced only by one that the person found', async (t) => {
  const flight = eventToday('flight', 'Flight home', '16:00', '17:30');
  const play = eventToday('play', 'School play', '20:00', '21:00', 'CATEGORIES:protected');
  const family = await familyWith(t, [flight, play]);
  const { options } = await family.context({ request: 'My flight has been cancelled' });
  assert.ok(options.every(({ kind }) => kind !== 'rebook'));

  const offers = [
    { label: 'BA 1', arrival: '19:00', cost: 20 },
    { label: 'BA 2', arrival: '18:30', cost: 90 },
    { label: 'BA 3', arrival: '22:00' },
  ];
  const context = await family.context({ offers });
  assert.equal(optionFor(context, /BA 1/).recommended, true);
  assert.match(optionFor(context, /BA 2/).reason, /budget/);
  assert.match(optionFor(context, /BA 3/).reason, /protected/);
});
