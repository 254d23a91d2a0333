// Data folders of other releases: an older one opens, and a newer one is left alone.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { holdingsOf } from '../fixtures/every-skill.mjs';
import { fakeClock } from '../support/clock.mjs';
import { hashTree, readText } from '../support/files.mjs';
import { ask, assertHas, proven } from '../support/household.mjs';
import { Home } from '../support/kept.mjs';
import { projectRoot } from '../support/process.mjs';

const FIXTURES = join(projectRoot, 'tests/fixtures');

const sql = (file, statement) => String(execFileSync('sqlite3', [file, statement]));

test('the data folder of every release opens, with all that it held', async (t) => {
  const archives = readdirSync(FIXTURES).filter((name) => /^data-[\d.]+\.tar\.gz$/.test(name));
  assert.notDeepEqual(archives, []);
  for (const archive of archives) {
    const home = Home.create(t);
    const stored = JSON.parse(readText(FIXTURES, archive.replace('.tar.gz', '.json')));
    const unpack = ['--no-same-owner', '-xzf', join(FIXTURES, archive), '-C', home.folder('data')];
    execFileSync('tar', unpack);
    fakeClock(home, stored.zone, stored.time);
    const server = await home.serve();
    assert.deepEqual(await holdingsOf(server, stored.token), stored.holdings, archive);

    proven(await ask(await server.connect({ token: stored.token }), 'check the disk'));
    assertHas(await home.json(['receipts', 'verify']), { ok: true });
  }
});

for (const [change, statement] of Object.entries({
  'a later migration': "UPDATE schema_versions SET version = version + 1 WHERE module = 'plans'",
  'an unknown module': "INSERT INTO schema_versions VALUES ('garden', 1)",
})) {
  test(`a database with ${change} is refused untouched`, async (t) => {
    const home = Home.create(t);
    await home.call('run_task', { task: 'check the disk' });
    sql(join(home.data, 'kept.db'), statement);
    const before = hashTree(home.data);
    for (const command of ['serve --port 0', 'call list_receipts', 'receipts verify', 'link']) {
      assert.match((await home.json(command.split(' '), { code: 2 })).error, /newer Kept/);
    }
    assert.deepEqual(hashTree(home.data), before);
  });
}

test('a private copy of the database is taken before a migration, and only then', async (t) => {
  const home = Home.create(t);
  const [database, copy] = ['kept.db', 'kept.db.before-upgrade'].map((to) => join(home.data, to));
  await home.call('run_task', { task: 'check the disk' });
  await home.call('list_receipts');
  assert.ok(!existsSync(copy));

  sql(database, "DROP TABLE call_log; DELETE FROM schema_versions WHERE module = 'call_log'");
  const older = sql(database, '.sha3sum');
  assert.equal((await home.call('list_receipts')).receipts.length, 1);
  assert.equal(sql(database, '.tables call_log'), 'call_log\n');
  assert.equal(sql(copy, '.sha3sum'), older);
  assert.equal(statSync(copy).mode & 0o077, 0);
});
