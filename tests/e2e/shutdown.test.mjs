import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { LONGEST_WAIT_MS } from '../support/client.mjs';
import { listFiles, writeSparseFile } from '../support/files.mjs';
import { assertVerdict, backUpPhotos, serveHousehold, taskOf } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { until } from '../support/until.mjs';
import { toolCall, Wire } from '../support/wire.mjs';

for (const signal of ['SIGTERM', 'SIGINT']) {
  test(`${signal} ends the server cleanly, with clients still connected`, async (t) => {
    const home = Home.create(t);
    const server = await home.serve();
    const session = await (await Wire.to(server)).session();
    const stream = await session.begin('GET', '/mcp').reply;
    await home.stdio();

    assert.equal((await server.process.kill(signal)).code, 0);
    await stream.whole;
    await home.serve();
  });
}

test('SIGTERM during a backup stops it, tidies up and leaves a receipt', async (t) => {
  const { home, server, owner, photos, copy } = await serveHousehold(t);
  writeSparseFile(join(photos, 'film.mov'));
  const wire = await Wire.to(server);
  const { receipt_id } = await owner.call('run_task', { ...taskOf(backUpPhotos), wait_ms: 0 });
  wire.begin('POST', '/mcp', toolCall('get_receipt', { receipt_id, wait_ms: LONGEST_WAIT_MS }));
  const partial = join(copy, '.kept/partial');
  await until('the copy to begin', () => listFiles(partial).length > 0);

  assert.equal((await server.stop()).code, 0);
  assert.deepEqual(listFiles(partial), []);
  const receipt = await home.call('get_receipt', { receipt_id }, { code: 1 });
  assertVerdict(receipt, 'failed');
  assert.equal(receipt.steps[0].status, 'interrupted');
});
