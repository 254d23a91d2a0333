// Messages through a stand-in for Home Assistant. Its travel sensors are in watch.test.mjs.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { eventToday, Family, LATE_TRAIN, rule } from '../support/family.mjs';
import { approve, assertVerdict, idsOf } from '../support/household.mjs';
import { startHomeAssistant } from '../support/stand-ins/home-assistant.mjs';

test('Home Assistant', async (t) => {
  const hub = await startHomeAssistant(t, { phones: ['mobile_app_tom'] });
  hub.set('assist_satellite.kitchen', 'idle');
  hub.set('notify.echo_announce', 'unknown');
  const family = await Family.serve(t);
  await family.connect(hub.connection());
  await family.setProfile({ rules: [rule('Tea', { tell: ['Home'] })] });

  let told = 0;
  /** Has Kept tell whoever is at `address` that Priya is late. */
  async function tell(address) {
    await family.context({ clear: true });
    await family.setEvents([eventToday(`tea-${++told}`, `Tea ${told}`, '15:00', '16:00')]);
    await family.setContacts([{ name: 'Home', via: 'home_assistant', address }]);
    await family.context(LATE_TRAIN);
    const plan = await family.call('propose_recovery_plan');
    hub.said.length = 0;
    const receipt = await approve(family.owner, plan);
    return { plan, receipt, message: plan.actions[0].preview.text };
  }

  for (const [address, to] of [
    ['notify.mobile_app_tom', 'mobile_app_tom'],
    ['notify.echo_announce', 'notify.echo_announce'],
    ['assist_satellite.kitchen', 'assist_satellite.kitchen'],
  ]) {
    await t.test(
      `${address} gets the text once, which does not prove that it was heard`,
      async () => {
        const { plan, receipt, message } = await tell(address);
        assertVerdict(receipt, 'done-unverified');
        assert.match(receipt.steps[0].evidence.accepted_by, /Home Assistant/);
        const readsState = hub.calls.at(-1).url.pathname === `/api/states/${address}`;
        assert.equal(readsState, address === to, 'a state is read back where there is one');
        await family.call('verify_action_status', idsOf(plan));
        assert.deepEqual(hub.said, [{ to, message }]);
      },
    );
  }

  for (const address of ['assist_satellite.shed', 'notify.mobile_app_nobody']) {
    await t.test(`${address}, which does not exist, is a failure`, async () => {
      assertVerdict((await tell(address)).receipt, 'failed');
      assert.deepEqual(hub.said, []);
    });
  }
});
