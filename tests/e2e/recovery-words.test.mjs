// A delay, reported in a person's own words.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { eventToday, Family, PICKUP, TOM_BUSY } from '../support/family.mjs';
import { assertHas } from '../support/household.mjs';

test('a report', async (t) => {
  const family = await Family.serve(t);
  await family.setEvents([
    PICKUP,
    TOM_BUSY,
    eventToday('dinner', 'Dinner', '17:30', '18:30'),
    eventToday('flight', 'Flight to Paris', '21:00', '22:15', 'LOCATION:Airport'),
  ]);

  /** Says each of these in turn, with no delay known before, and returns the last context. */
  async function say(...requests) {
    let context = await family.context({ clear: true });
    for (const request of requests) context = await family.context({ request });
    return context;
  }

  for (const [request, title, late_minutes] of [
    ["I'll be five minutes late for the pick up", 'Pick up Milo', 5],
    ["I'll be 20 minutes late for dinner", 'Dinner', 20],
    ['Stuck in traffic, 40 minutes late for my flight', 'Flight to Paris', 40],
  ]) {
    await t.test(`"${request}" makes that event that late`, async () => {
      const { disruption, impact } = await say(request);
      assert.equal(disruption.kind, 'commute_delay');
      assertHas(impact.nodes[1] ?? {}, { title, late_minutes });
    });
  }

  for (const [request, delay_minutes] of [
    ['Make that thirty minutes late', 30],
    ['Another ten minutes late', 50],
    ["I'm on time now", undefined],
    ["I'm not late any more", undefined],
  ]) {
    await t.test(`of forty minutes is followed by "${request}"`, async () => {
      const { disruption } = await say("I'm stuck, forty minutes late", request);
      assert.equal(disruption?.delay_minutes, delay_minutes);
    });
  }

  await t.test('that nobody can help with says what would', async () => {
    assert.match((await say("I'm stuck, forty minutes late")).speech, /contact|call/i);
  });
});
