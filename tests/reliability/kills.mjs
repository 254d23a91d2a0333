// SIGKILL at random moments: nothing acknowledged is lost, nothing runs twice, the chain verifies.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

import { readTree } from '../support/files.mjs';
import { Server } from '../support/kept.mjs';
import { Wire } from '../support/wire.mjs';
import { Workload } from './workload.mjs';

const LONGEST_LIFE_MS = 1200;
const SHARE_KILLED_WHILE_STARTING = 0.15;

const sql = ({ data }, query) => String(execFileSync('sqlite3', [join(data, 'kept.db'), query]));

/** Checks all that was acknowledged and is not yet in `checked`. */
async function checkNothingLost(work, checked) {
  for (const [receipt_id, verdict] of work.receipts) {
    if (checked.has(receipt_id)) continue;
    const now = await work.call('get_receipt', { receipt_id, wait_ms: 25_000 });
    assert.ok(now.verdict !== 'running' && !now.tampered, JSON.stringify(now));
    // A question that is overtaken gets a later entry, so only a proven verdict must stand.
    if (verdict === 'done-and-proven') assert.equal(now.verdict, verdict, receipt_id);
    checked.add(receipt_id);
  }
  for (const plan_id of work.plans) {
    if (!checked.has(plan_id)) assert.ok((await work.call('list_plans', { plan_id })).plans[0]);
    checked.add(plan_id);
  }
  assert.ok((await work.storedRoutineVersion()) >= work.routineVersion, 'an edit was lost');
  if (!work.jam) return;
  const { duration } = await work.call('session_summary', work.jam);
  assert.ok(duration >= work.jamSeconds, `${duration} s of a jam, after ${work.jamSeconds} s`);
}

/** Sends again each approval whose work was cut short, as an impatient client would. */
async function approveAgain(work) {
  for (const approval of work.approvals) {
    if (approval.verdict || approval.isRepeated) continue;
    approval.isRepeated = true;
    const result = await work.wire.tool('execute_approved_action', approval.args);
    if (result.isError) continue;
    assert.ok(!approval.isAcknowledged, 'an approval was taken twice');
    approval.verdict = await work.follow(result.structuredContent);
  }
}

function checkNothingTwice(work) {
  let delivered = 0;
  for (const [address, { verdict }] of work.messages) {
    const count = work.smtp.mailTo(address).filter(({ text }) => /Could you/.test(text)).length;
    assert.ok(count === 1 || (count === 0 && verdict !== 'done-unverified'), `${address}: ${count}`);
    delivered += count;
  }
  const found = Object.entries(readTree(work.home.path('Downloads')));
  for (const [path, content] of found) assert.equal(basename(path), content);
  assert.deepEqual(found.map(([, content]) => content).sort(), [...work.downloads].sort());
  return delivered;
}

function launch(work) {
  const { home, family } = work;
  const started = home.start(['serve', '--port', '0', '--rate-limit', '0', '--json']);
  const connect = async () => {
    const server = await Server.listening(home, started);
    work.wire = Wire.bearing(server, family.token);
  };
  return { started, connect };
}

async function workUntilKilled(work, started) {
  let isKilled = false;
  const loops = work.jobs.map(async (job) => {
    try {
      while (!isKilled) await job();
    } catch (error) {
      if (!isKilled) throw error;
    }
  });
  await Promise.race([pause(Math.random() * LONGEST_LIFE_MS), ...loops]);
  isKilled = true;
  assert.equal((await started.kill()).signal, 'SIGKILL', started.stderr);
  await Promise.all(loops);
}

export async function kills(scope, home, { kills: count }) {
  const work = await Workload.begin(scope, home);
  await work.family.server.stop();
  const checked = new Set();
  let [whileStarting, startMs] = [0, 0];
  for (let kill = 0; kill < count; kill++) {
    const began = performance.now();
    const { started, connect } = launch(work);
    if (startMs > 0 && Math.random() < SHARE_KILLED_WHILE_STARTING) {
      await pause(Math.random() * startMs);
      assert.equal((await started.kill()).signal, 'SIGKILL', started.stderr);
      whileStarting++;
      continue;
    }
    await connect();
    startMs = performance.now() - began;
    await checkNothingLost(work, checked);
    await approveAgain(work);
    await workUntilKilled(work, started);
  }

  await launch(work).connect();
  await checkNothingLost(work, new Set());
  const delivered = checkNothingTwice(work);
  await work.backUp();
  const { ok, entries, problems } = await work.call('verify_receipts');
  assert.ok(ok, String(problems));
  assert.equal(sql(home, 'PRAGMA integrity_check'), 'ok\n');
  const unfinished = "SELECT count(*) FROM actions WHERE state IN ('approved', 'executing')";
  assert.equal(sql(home, unfinished), '0\n');
  const recovered = `SELECT count(*) FROM receipt_log WHERE body LIKE '%"entry":"recovery"%'`;
  return {
    kills: count,
    'of them while starting': whileStarting,
    'calls answered': work.calls,
    'receipts acknowledged, and found': work.receipts.size,
    'receipts written by recovery': Number(sql(home, recovered)),
    'approvals sent again after a kill': work.approvals.filter((one) => one.isRepeated).length,
    'questions mailed, once each': delivered,
    'downloads, each there once': work.downloads.size,
    'entries in the verified chain': entries,
  };
}
