// A served household with three granted folders, and the moves that most tests make in it.
import assert from 'node:assert/strict';

import { Home } from './kept.mjs';

export const PHOTOS = { 'beach.jpg': 'sand and sea', '2024/birthday.jpg': 'seven candles' };
export const DOWNLOADS = { 'bill.pdf': 'the bill', 'cat.jpg': 'a cat', 'song.mp3': 'a tune' };

export const step = (action, args = {}) => ({ action, args });
export const tidyDownloads = step('file_organize', { source_dir: 'Downloads' });
export const backUpPhotos = step('file_backup', {
  source_dir: 'Photos',
  dest_dir: 'Backup/Photos',
});

/** The arguments of run_task for explicit steps. */
export const taskOf = (...steps) => ({ task: 'A chore', steps });

/**
 * Serves Photos, Downloads and Backup (the backup disk). `copy` is where Photos is backed up to,
 * and `owner` is a client with every scope. The other options are those of Home.serve.
 */
export async function serveHousehold(t, options = {}) {
  const home = Home.create(t);
  const photos = home.folder('Photos', options.photos ?? PHOTOS);
  const downloads = home.folder('Downloads', options.downloads ?? DOWNLOADS);
  const disk = home.folder('Backup');
  const server = await home.serve({ ...options, allow: [photos, downloads] });
  const owner = await server.connect();
  await owner.call('grant_folder', { path: disk, role: 'backup' });
  return { home, server, owner, photos, downloads, disk, copy: home.path('Backup', 'Photos') };
}

/** Runs steps that need no approval, and returns the finished receipt. */
export async function perform(client, ...steps) {
  return client.settled(await client.call('run_task', taskOf(...steps)));
}

/** Asks in plain words for work that needs no approval, and returns the finished receipt. */
export async function ask(client, task) {
  return client.settled(await client.call('run_task', { task }));
}

/** Proposes steps that need approval, and returns the plan. */
export async function propose(client, ...steps) {
  const plan = await client.call('run_task', taskOf(...steps));
  assert.equal(plan.actions?.[0].status, 'proposed', JSON.stringify(plan));
  return plan;
}

/** The ids that name one action of a plan. */
export const idsOf = (plan, index = 0) => ({
  plan_id: plan.plan_id,
  action_id: plan.actions[index].action_id,
});

export const yesTo = (plan, index) => ({ ...idsOf(plan, index), approved: true });
export const noTo = (plan, index) => ({ ...idsOf(plan, index), approved: false });

/** Approves an action, and returns the finished receipt. */
export async function approve(client, plan, index) {
  return client.settled(await client.call('execute_approved_action', yesTo(plan, index)));
}

/** The action as it stands now. */
export async function currentAction(client, plan, index = 0) {
  const { plans } = await client.call('list_plans', { plan_id: plan.plan_id });
  return plans[0].actions[index];
}

export const statusOf = async (...args) => (await currentAction(...args)).status;

export async function newestReceipt(client) {
  return (await client.call('list_receipts', { limit: 1 })).receipts[0];
}

export function assertVerdict(receipt, verdict) {
  assert.equal(receipt.verdict, verdict, JSON.stringify(receipt));
}

/** Checks that a receipt is proven, and returns its first step's evidence. */
export function proven(receipt) {
  assertVerdict(receipt, 'done-and-proven');
  assert.ok(receipt.steps.every(({ ok, verified }) => ok && verified));
  return receipt.steps[0].evidence;
}

/** Checks the named fields of `actual`, and ignores the rest. */
export function assertHas(actual, expected) {
  const named = Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]]));
  assert.deepEqual(named, expected);
}

/** Calls a tool that the client's scopes should not allow: it is neither listed nor run. */
export async function assertOutOfScope(client, name, args = {}) {
  assert.ok(!client.tools.has(name), `${name} is listed`);
  const denied = await client.mcp.callTool({ name, arguments: args }).then(
    (result) => result.isError,
    (error) => error.code === -32602,
  );
  assert.equal(denied, true, `${name} ran`);
}
