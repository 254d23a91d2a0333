// Listing receipts when a great many are stored. Only those that are listed are made and signed by
// Kept; the rest are copies that SQL puts between the oldest and the newest.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

import { median, percentile, timed } from '../../bench/measure.mjs';
import { Wire } from '../support/wire.mjs';

const PAGE = 20;
const ASKS = 300;
const TARGET_MS = 10;

const fill = (count) => `
  PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
  INSERT INTO receipt_series (household, receipt_id, newest_seq, heading)
    SELECT 'home', 'copy_' || lower(hex(randomblob(8))), -value, ''
    FROM generate_series(1, ${count});
  INSERT INTO receipt_log
    SELECT 'home', s.newest_seq, s.receipt_id, l.body, l.signature
    FROM receipt_series s, (SELECT * FROM receipt_log WHERE seq = 1 LIMIT 1) l
    WHERE s.newest_seq < 0;`;

export async function receipts(scope, home, { receipts: count }) {
  const database = join(home.data, 'kept.db');
  const token = await home.token();
  let server;
  const start = async () => {
    server = await home.serve();
    return Wire.bearing(server, token);
  };
  const makePage = async (wire) => {
    const ids = [];
    while (ids.length <= PAGE) {
      const made = await wire.tool('run_task', { task: 'check the disk', wait_ms: 25_000 });
      ids.push(made.structuredContent.receipt_id);
    }
    return ids;
  };

  const oldest = await makePage(await start());
  await server.stop();
  execFileSync('sqlite3', [database, fill(count)]);
  execFileSync('sync', [database]);
  const [startMs, wire] = await timed(start);
  await makePage(wire);

  const figures = {
    'receipts stored': count + 2 * oldest.length,
    'database, MB': Math.round(statSync(database).size / 1e6),
    'start, ms': Math.round(startMs),
  };
  const slow = [];
  for (const [name, tool, args] of [
    ['the newest page', 'list_receipts', {}],
    ['the oldest page', 'list_receipts', { before: oldest.at(-1) }],
    ['one old receipt', 'get_receipt', { receipt_id: oldest[0] }],
  ]) {
    const times = [];
    while (times.length < ASKS) {
      const [ms, { structuredContent: answer }] = await timed(() => wire.tool(tool, args));
      const listed = answer.receipts ?? [answer];
      assert.equal(listed.length, answer.receipts ? PAGE : 1);
      assert.ok(listed.every(({ verdict }) => verdict === 'done-and-proven'));
      times.push(ms);
    }
    const [middle, worst] = [median(times), percentile(times, 0.99)];
    figures[`${name}, ms`] = `${middle.toFixed(1)} (99th percentile ${worst.toFixed(1)})`;
    if (middle > TARGET_MS) slow.push(name);
  }
  assert.deepEqual(slow, [], `Over ${TARGET_MS} ms: ${JSON.stringify(figures, null, 2)}`);
  return figures;
}
