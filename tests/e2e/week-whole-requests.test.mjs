// A request about the week is taken whole or refused: no part of it is dropped in silence.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Ahead, GAP, pickupOn } from '../support/ahead.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { FRI, MON, THU, TUE, WED } from '../support/week.mjs';

const WEDNESDAYS = { event: 'Milo', date: WED };

test('requests about the week', async (t) => {
  const family = await Ahead.with(t, MON, '10:00', [...GAP, pickupOn(THU), pickupOn(FRI)]);
  await family.useMail({ smtp: await startSmtp(t) });

  for (const [text, pattern] of [
    ["Tell Tom that I can't do pickup Thursday", /tell Tom: "I can't do pickup Thursday"/],
    ["Tell Tom that I'm away Tuesday and Friday", /tell Tom: "I'm away Tuesday and Friday"/],
    ['Tell Tom and Gran that dinner is at six', /tell Tom: .*tell Gran: /],
    ['Tom is away Tuesday and Friday', /away tomorrow.*away on Friday/],
    ['Tom is away Thursday and Friday', /from Thursday through Friday/],
    ['Tom is away Thursday afternoon', /only whole days/],
    ["I can't do pickup Thursday or Friday", /can't .*Thu, 22 Oct.*can't .*Fri, 23 Oct/],
    ['Tom will do pickup Thursday and Friday', /Tom .*Thu, 22 Oct.*Tom .*Fri, 23 Oct/],
    ['Ask Jordan or Gran to do pickup on Wednesday', /Jordan.*Gran/],
  ]) {
    await t.test(`"${text}"`, async () => {
      const { speech } = await family.post('say', { text });
      await family.post('say', { text: 'no' });
      assert.match(speech, pattern);
    });
  }

  await t.test('what cannot be meant is refused', async () => {
    const school = (state, time) => ({ days: [{ who: ['Milo'], state, from: WED, time }] });
    for (const [tool, args, pattern] of [
      ['draft_week', school('early_end', '01:30'), /outside a school's day/],
      ['draft_week', school('late_start', '23:00'), /outside a school's day/],
      ['draft_event', { title: 'Fair', date: WED, start: '10:00', last_date: FRI }, /all-day/],
      ['draft_cover', { ...WEDNESDAYS, cannot: 'Milo' }, /no adult or helper/],
      ['draft_cover', { ...WEDNESDAYS, assign: 'Nora' }, /adults are assigned\.(?! Nora)/],
    ])
      assert.match(await family.owner.refusal(tool, args), pattern);
  });

  await t.test("an event's summary gives all of its days", async () => {
    const summaryOf = async (args) => (await family.agree('draft_event', args)).actions[0].summary;
    const days = /from Fri, 23 Oct to Mon, 26 Oct/;
    assert.match(await summaryOf({ title: 'Expo', date: FRI, last_date: '2026-10-26' }), days);
    assert.match(await summaryOf({ event_id: 'Expo', cancel: true }), days);
    assert.match(
      await summaryOf({ title: 'Lunch', date: TUE, start: '12:00' }),
      /Add Lunch on Tue, 20 Oct at 12:00/,
    );
  });

  await t.test('a move does not pretend to change a length or a place', async () => {
    for (const more of [{ minutes: 120 }, { place: 'Cafe' }]) {
      const move = { event_id: 'Lunch', start: '13:00', ...more };
      assert.match(await family.owner.refusal('draft_event', move), /keeps the event's length/);
    }
  });

  await t.test("a child or a screen is not shown a helper's address", async () => {
    for (const member of ['Milo', 'Kitchen']) {
      const token = await family.home.token({ member, scopes: 'read,report,propose' });
      const client = await family.server.connect({ token });
      for (const args of [{ ...WEDNESDAYS, ask: ['Gran'] }, {}])
        assert.match(await client.refusal('draft_cover', args), /Only an adult/);
    }
  });
});
