// One delay from start to finish, on a real calendar server and real mail servers.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  affected,
  backupsBy,
  between,
  EAGER,
  eventToday,
  Family,
  indexOf,
  PICKUP,
  TOM_BUSY,
} from '../support/family.mjs';
import { approve, assertHas, assertVerdict, proven } from '../support/household.mjs';
import { vcalendar, veventsIn } from '../support/ical.mjs';
import { startDovecot } from '../support/peers/dovecot.mjs';
import { startRadicale } from '../support/peers/radicale.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { replyTo } from '../support/pickup.mjs';

const addressOf = (name) => `${name.toLowerCase()}@family.example`;

test('stuck for forty minutes: Jordan is asked, dinner moves, and both are read back', async (t) => {
  const [family, radicale, smtp, inbox] = await Promise.all([
    Family.serve(t, { args: EAGER }),
    startRadicale(t),
    startSmtp(t),
    startDovecot(t),
  ]);
  const calendar = await radicale.newCalendar({
    pickup: vcalendar([PICKUP]),
    'tom-busy': vcalendar([TOM_BUSY]),
    dinner: vcalendar([eventToday('dinner', 'Dinner', '16:00', '17:00')]),
  });
  for (const peer of [calendar, smtp, inbox]) await family.connect(peer.connection());
  await family.setContacts(backupsBy('email', addressOf));
  await family.setProfile({ trips: ['School', 'Home'].map((to) => ({ to, minutes: 30 })) });
  family.setTime('15:00');
  const dinnerLines = async () => veventsIn((await calendar.get('dinner')).text)[0];
  const asked = () => smtp.mailTo(addressOf('Jordan'));

  const context = await family.context({ request: "I'm stuck, forty minutes late" });
  assert.deepEqual(affected(context), ['Pick up Milo', 'Dinner']);
  const plan = await family.call('propose_recovery_plan');
  assert.deepEqual(asked(), []);
  assert.ok((await dinnerLines()).includes(between('16:00', '17:00')[0]));

  const ask = indexOf(plan, 'message', { purpose: 'ask', to: 'Jordan' });
  assertVerdict(await approve(family.owner, plan, ask), 'done-unverified');
  proven(await approve(family.owner, plan, indexOf(plan, 'calendar_change')));
  assert.ok((await dinnerLines()).includes(between('16:10', '17:10')[0]));

  replyTo(inbox, asked()[0], "I'll do it");
  await family.untilStatus('verified', plan, ask);
  const after = await family.context();
  assertHas(after.covers[0], { title: 'Pick up Milo', status: 'covered' });
  assert.match(after.speech, /Jordan has said yes.*doesn't prove the handover/);
  assert.deepEqual([affected(after), asked().length], [[], 1]);
});
