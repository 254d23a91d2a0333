// An action's path from proposal to receipt.
import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { contentsOf, listFiles, readTree, writeTree } from '../support/files.mjs';
import {
  approve,
  ask,
  assertHas,
  assertVerdict,
  backUpPhotos,
  currentAction,
  DOWNLOADS,
  idsOf,
  newestReceipt,
  noTo,
  perform,
  PHOTOS,
  propose,
  proven,
  serveHousehold,
  statusOf,
  step,
  taskOf,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Wire } from '../support/wire.mjs';

const EXECUTE = 'execute_approved_action';

test('a proposal changes nothing until it is approved', async (t) => {
  const { server, owner, downloads } = await serveHousehold(t);
  const assistant = await server.connect({ scopes: 'read,propose' });
  const plan = await propose(assistant, tidyDownloads);
  await assistant.refusal(EXECUTE, yesTo(plan));
  await assistant.call('verify_action_status', idsOf(plan));
  assert.deepEqual(readTree(downloads), DOWNLOADS);
  assert.equal((await owner.call('list_plans')).plans[0].plan_id, plan.plan_id);

  const receipt = await approve(owner, plan);
  proven(receipt);
  assertHas(receipt, { plan_id: plan.plan_id, entry: 'run', demo: false });
  assert.equal(receipt.approval.route, 'assistant');
  assertHas(await currentAction(owner, plan), {
    status: 'verified',
    receipt_id: receipt.receipt_id,
  });
  assert.deepEqual((await owner.call('list_plans')).plans, []);
});

test('an approval in the web app is recorded as one', async (t) => {
  const { server, owner } = await serveHousehold(t);
  const browser = await Wire.signedIn(server);
  const result = await browser.tool(EXECUTE, yesTo(await propose(owner, tidyDownloads)));
  assert.equal((await owner.settled(result.structuredContent)).approval.route, 'web');
});

test('a decline has a receipt, and is final', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  const declined = await owner.call(EXECUTE, noTo(plan));
  assertVerdict(declined, 'declined');
  assert.equal(declined.actions[0].status, 'declined');
  assertHas(await owner.settled(declined), { verdict: 'declined', entry: 'decline' });

  await owner.refusal(EXECUTE, yesTo(plan));
  assert.deepEqual(readTree(downloads), DOWNLOADS);
});

test("a proposer can withdraw its own proposal, and nobody else's", async (t) => {
  const { server } = await serveHousehold(t);
  const proposer = await server.connect({ scopes: 'read,propose' });
  const another = await server.connect({ scopes: 'read,propose' });
  const plan = await propose(proposer, tidyDownloads);
  await another.refusal(EXECUTE, noTo(plan));
  assertVerdict(await proposer.call(EXECUTE, noTo(plan)), 'declined');
});

test('each action of a plan is approved or declined by itself', async (t) => {
  const { owner, photos, downloads } = await serveHousehold(t);
  const plan = await propose(owner, step('file_organize', { source_dir: photos }), tidyDownloads);
  proven(await approve(owner, plan, 1));
  assert.equal(await statusOf(owner, plan, 0), 'proposed');
  await owner.call(EXECUTE, noTo(plan, 0));
  assert.deepEqual(readTree(photos), PHOTOS);
  assert.notDeepEqual(readTree(downloads), DOWNLOADS);
});

test('in a mixed task, the harmless steps run and the rest wait', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const result = await owner.call('run_task', taskOf(backUpPhotos, tidyDownloads));
  const receipt = await owner.settled(result);
  assert.equal(proven(receipt).files, 2);
  assert.equal(receipt.approval.route, 'not-needed');
  assert.equal(result.actions.filter(({ status }) => status === 'proposed').length, 1);
  assert.deepEqual(readTree(downloads), DOWNLOADS);
});

test('one failed step fails the receipt', async (t) => {
  const { owner } = await serveHousehold(t, { photos: {} });
  const receipt = await perform(owner, step('sys_check'), backUpPhotos);
  assertVerdict(receipt, 'failed');
  assert.deepEqual(
    receipt.steps.map((each) => [each.step, each.ok]),
    [
      [1, true],
      [2, false],
    ],
  );
});

test('a second approval runs nothing', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  await approve(owner, plan);
  writeTree(downloads, DOWNLOADS);
  const before = readTree(downloads);

  assert.match(await owner.refusal(EXECUTE, yesTo(plan)), /already/i);
  await owner.refusal(EXECUTE, noTo(plan));
  assert.deepEqual(readTree(downloads), before);
  assert.equal(await statusOf(owner, plan), 'verified');
});

test('of 50 approvals in a race one wins, and the rest are told who', async (t) => {
  const { server, owner, downloads } = await serveHousehold(t);
  const names = ['Priya', 'Tom'];
  const adults = [];
  for (const name of names) {
    await owner.call('add_member', { name, role: 'adult' });
    adults.push(await Wire.to(server, { member: name, scopes: 'read,approve' }));
  }
  const before = contentsOf(downloads);
  const plan = await propose(owner, tidyDownloads);

  const taps = Array.from({ length: 50 }, (_, n) => adults[n % 2].tool(EXECUTE, yesTo(plan)));
  const results = await Promise.all(taps);
  const winners = results.filter(({ isError }) => !isError);
  assert.equal(winners.length, 1);
  const winner = new RegExp(names[results.indexOf(winners[0]) % 2]);
  for (const { isError, content } of results) if (isError) assert.match(content[0].text, winner);

  assert.equal(proven(await owner.settled(winners[0].structuredContent)).moved, 3);
  assert.deepEqual(contentsOf(downloads), before);
});

for (const [change, stage] of Object.entries({
  'a new file': (folder) => writeTree(folder, { 'new.pdf': 'not in the preview' }),
  'an edited file': (folder) => writeTree(folder, { 'bill.pdf': 'THE BILL' }),
  'a removed file': (folder) => rmSync(join(folder, 'bill.pdf')),
})) {
  test(`${change} makes an approval stale`, async (t) => {
    const { owner, downloads } = await serveHousehold(t);
    const plan = await propose(owner, tidyDownloads);
    stage(downloads);
    const before = readTree(downloads);

    await owner.refusal(EXECUTE, { ...yesTo(plan), wait_ms: 25_000 });
    const { status, note } = await currentAction(owner, plan);
    assert.equal(status, 'stale');
    assert.ok(note);
    await owner.refusal(EXECUTE, yesTo(plan));
    assert.deepEqual(readTree(downloads), before);
  });
}

test('unknown and mismatched ids are refused', async (t) => {
  const { owner } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  const other = await propose(owner, step('file_organize', { source_dir: 'Photos' }));
  for (const ids of [
    { ...idsOf(plan), plan_id: 'none' },
    { ...idsOf(plan), action_id: 'none' },
    { ...idsOf(plan), plan_id: other.plan_id },
    { plan_id: "' OR 1=1 --", action_id: '%' },
  ]) {
    await owner.refusal(EXECUTE, { ...ids, approved: true });
    for (const tool of ['verify_action_status', 'undo_action', 'finish_action']) {
      await owner.refusal(tool, ids);
    }
  }
  for (const tool of ['get_receipt', 'check_receipt', 'stop_work']) {
    await owner.refusal(tool, { receipt_id: 'none' });
  }
  await owner.refusal('list_plans', { plan_id: 'none' });
  await owner.refusal('get_page', { cursor: 'none' });
  assert.equal(await statusOf(owner, plan), 'proposed');
  assert.equal(await statusOf(owner, other), 'proposed');
});

test('verifying looks at the world again, and never runs again', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  const { receipt_id } = await approve(owner, plan);
  const verify = async () => owner.settled(await owner.call('verify_action_status', idsOf(plan)));

  const [tidied, loose] = ['Documents/bill.pdf', 'bill.pdf'].map((path) => join(downloads, path));
  renameSync(tidied, loose);
  assertHas(await verify(), { receipt_id, verdict: 'done-unverified', entry: 'check' });
  assert.equal(await statusOf(owner, plan), 'unverified');
  assert.ok(listFiles(downloads).includes('bill.pdf'));

  renameSync(loose, tidied);
  assertHas(await verify(), { receipt_id, verdict: 'done-and-proven' });
});

test('no caller can set a verdict or claim an approval', async (t) => {
  const { owner, downloads } = await serveHousehold(t);
  await owner.refusal('run_task', { task: 'walk the dog', verdict: 'done-and-proven' });
  await owner.refusal('run_task', taskOf({ ...tidyDownloads, approved: true }));
  await owner.refusal('run_task', taskOf(step('sys_check', { verified: true })));
  assert.equal(await newestReceipt(owner), undefined);
  assert.deepEqual(readTree(downloads), DOWNLOADS);
});

test('twenty identical requests make one proposal', async (t) => {
  const { owner } = await serveHousehold(t);
  for (let tap = 0; tap < 20; tap++) await propose(owner, tidyDownloads);
  assert.equal((await owner.call('list_plans')).plans.length, 1);
});

test('a plan waits through a restart', async (t) => {
  const { home, server, owner } = await serveHousehold(t);
  const plan = await propose(owner, tidyDownloads);
  await server.kill();
  proven(await approve(await (await home.serve()).connect(), plan));
});

test('receipts are listed newest first, a page at a time', async (t) => {
  const { owner } = await serveHousehold(t);
  const ids = [];
  while (ids.length < 5) ids.unshift((await ask(owner, 'check the disk')).receipt_id);

  const pages = [];
  let before;
  do {
    const page = await owner.call('list_receipts', { limit: 2, before });
    pages.push(page.receipts.map(({ receipt_id }) => receipt_id));
    before = page.next_before;
  } while (before);
  assert.deepEqual(pages, [ids.slice(0, 2), ids.slice(2, 4), ids.slice(4)]);
});
