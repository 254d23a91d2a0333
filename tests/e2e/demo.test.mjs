// The demo is a second household in the same database, and sees nothing of the first.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { numberedFiles } from '../support/files.mjs';
import {
  ask,
  assertHas,
  backUpPhotos,
  idsOf,
  perform,
  propose,
  serveHousehold,
  statusOf,
  step,
  taskOf,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Wire } from '../support/wire.mjs';

test('the demo household', async (t) => {
  const { server, owner, photos } = await serveHousehold(t, { photos: numberedFiles(60) });
  const receipt = await perform(owner, backUpPhotos);
  const plan = await propose(owner, tidyDownloads);
  const demo = await server.connect({ demo: true });

  await t.test('has no folders, and can get none', async () => {
    assertHas(await demo.call('get_household'), { demo: true, folders: [] });
    await demo.refusal('grant_folder', { path: photos });
    await demo.refusal('browse_folders');
    await demo.refusal('run_task', taskOf(step('dir_snapshot', { path: photos })));
    await assert.rejects(demo.mcp.readResource({ uri: 'kept://files/Photos/file-1.jpg' }));
  });

  await t.test("cannot see the owner's receipts or evidence", async () => {
    assert.deepEqual((await demo.call('list_receipts')).receipts, []);
    const { receipt_id } = receipt;
    await demo.refusal('get_receipt', { receipt_id });
    await demo.refusal('check_receipt', { receipt_id });
    await demo.refusal('get_page', { cursor: receipt.steps[0].evidence.next_cursor });
    await assert.rejects(demo.mcp.readResource({ uri: `kept://receipts/${receipt_id}` }));
  });

  await t.test("cannot see or approve the owner's plans", async () => {
    assert.deepEqual((await demo.call('list_plans')).plans, []);
    await demo.refusal('execute_approved_action', yesTo(plan));
    await demo.refusal('create_rule', idsOf(plan));
    assert.equal(await statusOf(owner, plan), 'proposed');
  });

  await t.test(
    "cannot revoke the owner's tokens, and its own tokens stay in the demo",
    async () => {
      const [{ credential_id }] = (await owner.call('get_access')).credentials;
      await demo.refusal('revoke_credential', { credential_id });

      const admin = await Wire.to(server, { demo: true });
      const made = await admin.send('POST', '/api/tokens', { name: 'Guest', scopes: ['read'] });
      const guest = await server.connect({ token: made.json.token });
      assert.equal((await guest.call('get_household')).demo, true);
    },
  );

  await t.test('has a key and a chain of its own', async () => {
    const { demo: isDemo, proof, receipt_id } = await ask(demo, 'walk the dog');
    assert.equal(isDemo, true);
    assert.equal(proof.seq, 1);
    assert.notEqual(proof.key_id, receipt.proof.key_id);
    await owner.refusal('get_receipt', { receipt_id });
    assertHas(await demo.call('verify_receipts'), { ok: true, entries: 1 });
  });
});
