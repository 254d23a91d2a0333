// What people wrote stays text wherever it goes, and what they marked private stays theirs.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  affected,
  eventToday,
  Family,
  indexOf,
  LATE_TRAIN,
  rule,
  TOM_BUSY,
} from '../support/family.mjs';
import { approve } from '../support/household.mjs';
import { startSmtp } from '../support/peers/smtp.mjs';
import { Wire } from '../support/wire.mjs';

test('text', async (t) => {
  const smtp = await startSmtp(t);

  await t.test('in a title is no header, no markup and no format', async (t) => {
    const family = await Family.serve(t, { args: ['--public-url', 'https://kept.example'] });
    const address = 'chloe@family.example';
    const words = '<img src=x> {0} %s Zoë 🎻';
    const title = `Pick up Milo ${words}\\nBcc: other@family.example\\n.\\nquit`;
    await family.connect(smtp.connection());
    await family.setContacts([
      { name: '<i>Chloë', via: 'email', address, backup: true, minutes_away: 5 },
    ]);
    const pickup = eventToday('pickup', title, '15:30', '15:45', 'LOCATION:School');
    await family.setEvents([pickup, TOM_BUSY]);
    await family.context(LATE_TRAIN);
    const plan = await family.call('propose_recovery_plan');
    await approve(family.owner, plan);

    const [mail] = smtp.mailTo(address);
    assert.deepEqual(mail.recipients, [address]);
    assert.ok(!mail.headers.includes('bcc'));
    assert.ok(mail.text.startsWith(plan.actions[0].preview.text) && mail.text.includes(words));
    const page = await new Wire(family.server).get(/\/answer\/\S+/.exec(mail.text)[0]);
    assert.match(page.text, /(&lt;|&#60;)img src=x/);
    assert.doesNotMatch(page.text, /<img|<i>/);
  });

  await t.test('in an address that is none is refused', async (t) => {
    const { wire } = await Family.serve(t);
    for (const [via, address] of [
      ['email', 'a@family.example\r\nBcc: b@family.example'],
      ['email', 'Jordan'],
      ['ntfy', '../v1/account'],
      ['sms', 'javascript:void(0)'],
      ['home_assistant', 'notify.../config'],
    ]) {
      const reply = await wire.send('POST', '/api/contacts', {
        contacts: [{ name: 'Jordan', via, address }],
      });
      assert.equal(reply.status, 400, `${via} ${address}`);
    }
  });

  await t.test('of a private event', async (t) => {
    const family = await Family.serve(t);
    const secrets = /Counselling|Clinic/;
    const session = eventToday(
      'own',
      'Counselling',
      '15:15',
      '16:15',
      'CLASS:PRIVATE',
      'LOCATION:Clinic',
    );
    await family.connect(smtp.connection());
    await family.setContacts([
      { name: 'Gran', via: 'email', address: 'gran@family.example', everyone: true },
    ]);
    await family.setProfile({
      rules: [rule('Counselling', { people: ['Priya'], tell: ['Gran'] })],
    });
    await family.setEvents([session]);
    await family.call('add_member', { name: 'Tablet', role: 'screen' });
    const context = await family.context({ ...LATE_TRAIN, delay_minutes: 40 });
    const plan = await family.call('propose_recovery_plan');
    const receipt = await approve(family.owner, plan, indexOf(plan, 'message'));

    await t.test('is never spoken, or sent', async () => {
      assert.equal(affected(context).length, 1);
      const { speech } = await family.call('get_calendar_events');
      const said = [
        speech,
        context.speech,
        plan.speech,
        receipt.speech,
        smtp.mailTo('gran@family.example'),
      ];
      assert.doesNotMatch(JSON.stringify(said), secrets);
    });

    for (const member of ['Tablet', 'Milo']) {
      await t.test(`reads "busy" for ${member}, in every tool`, async () => {
        const client = await family.server.connect({ member, scopes: 'read' });
        assert.match((await client.call('get_calendar_events')).events[0].title, /^busy$/i);
        for (const tool of [
          ...['get_calendar_events', 'prepare_recovery_context', 'get_user_constraints'],
          ...[
            'get_travel_status',
            'find_pickup_options',
            'list_plans',
            'list_receipts',
            'get_week',
          ],
        ]) {
          assert.doesNotMatch(JSON.stringify(await client.call(tool)), secrets, tool);
        }
      });
    }
  });
});
