// Standing rules: an approval given once, for exactly the same chore.
import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';

import { writeTree } from '../support/files.mjs';
import {
  assertOutOfScope,
  idsOf,
  perform,
  propose,
  proven,
  serveHousehold,
  statusOf,
  step,
  tidyDownloads,
} from '../support/household.mjs';

async function serveWithRule(t) {
  const household = await serveHousehold(t);
  const plan = await propose(household.owner, tidyDownloads);
  const { rules } = await household.owner.call('create_rule', idsOf(plan));
  // A changed folder makes the next proposal a new one.
  writeTree(household.downloads, { 'new.pdf': 'just in' });
  return {
    ...household,
    plan,
    rule: rules.find(({ summary }) => summary === plan.actions[0].rule),
  };
}

test('a rule approves later proposals, and their receipts name it', async (t) => {
  const { server, owner, plan, rule } = await serveWithRule(t);
  assert.equal(await statusOf(owner, plan), 'proposed');

  const receipt = await perform(await server.connect({ scopes: 'read,propose' }), tidyDownloads);
  assert.equal(proven(receipt).moved, 4);
  assert.equal(receipt.approval.route, 'rule');
  assert.equal(receipt.approval.rule, rule.summary);
});

test('a rule covers no other folder and no other way of tidying', async (t) => {
  const { owner } = await serveWithRule(t);
  await propose(owner, step('file_organize', { source_dir: 'Photos' }));
  await propose(owner, step('file_organize', { source_dir: 'Downloads', by: 'date' }));
});

test('a rule does not pass to another folder that takes the same name', async (t) => {
  const { home, owner, downloads } = await serveWithRule(t);
  const { folders } = await owner.call('get_household');
  const { folder_id } = folders.find(({ path }) => path === downloads);
  await owner.call('revoke_folder', { folder_id });
  renameSync(downloads, home.path('Work'));
  await owner.call('grant_folder', { path: home.path('Work'), name: 'Downloads' });
  await propose(owner, tidyDownloads);
});

test('a revoked rule approves nothing', async (t) => {
  const { owner, rule } = await serveWithRule(t);
  await owner.call('revoke_rule', { rule_id: rule.rule_id });
  await propose(owner, tidyDownloads);
  await owner.refusal('revoke_rule', { rule_id: rule.rule_id });
});

test('an assistant cannot make a rule for itself', async (t) => {
  const { server } = await serveHousehold(t);
  const assistant = await server.connect({ scopes: 'read,propose,approve' });
  await assertOutOfScope(assistant, 'create_rule', idsOf(await propose(assistant, tidyDownloads)));
});
