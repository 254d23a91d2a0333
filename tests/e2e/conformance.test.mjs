// The official conformance suite, against Kept's protocol code serving the suite's fixtures.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { ERAS } from '../support/client.mjs';
import { readText } from '../support/files.mjs';
import { Home } from '../support/kept.mjs';
import { conformanceProgram, Process, projectRoot, run } from '../support/process.mjs';
import { rpc, toolCall, Wire } from '../support/wire.mjs';

const RUNNER = join(projectRoot, 'tests/support/conformance-runner.mjs');
const REQUIREMENTS = join(
  projectRoot,
  'node_modules/@modelcontextprotocol/conformance/requirements',
);

// The suite runs these without scoring them. Kept is held to them all the same.
const ALSO_REQUIRED = {
  '2025-11-25': ['server-session-lifecycle', 'json-schema-2020-12'],
  '2026-07-28': ['http-header-validation', 'json-schema-2020-12'],
};

async function startFixtureServer(t) {
  const server = new Process([conformanceProgram]);
  t.after(() => server.kill());
  const [, url] = await server.printed('stdout', /listening on (\S+)\n/);
  return { url };
}

function requiredScenarios(version) {
  const [, list] = /^server:\n((?: {2}- .+\n)+)/m.exec(readText(REQUIREMENTS, `${version}.yaml`));
  return [...list.matchAll(/- (.+)/g)].map(([, name]) => name);
}

function checksOf(results, scenario) {
  const pattern = new RegExp(`^server-${scenario}-\\d{4}-`);
  const folder = readdirSync(results).find((name) => pattern.test(name));
  assert.ok(folder, `${scenario} did not run`);
  return JSON.parse(readText(results, folder, 'checks.json'));
}

for (const version of ERAS) {
  test(`conformance to ${version}`, async (t) => {
    const { url } = await startFixtureServer(t);
    const results = Home.create(t).folder('results');
    const flags = ['--url', `${url}/mcp`, '--requirements', version, '-o', results];
    const { code, stdout, stderr } = await run([process.execPath, RUNNER, 'server', ...flags]);
    assert.notDeepEqual(readdirSync(results), [], stderr);

    for (const scenario of [...requiredScenarios(version), ...ALSO_REQUIRED[version]]) {
      await t.test(scenario, () => {
        const checks = checksOf(results, scenario);
        const complaints = checks.filter(({ status }) => ['FAILURE', 'WARNING'].includes(status));
        assert.deepEqual(complaints, []);
        // The suite ticks a scenario in which nothing was checked but the shape of the messages.
        assert.ok(checks.some(({ id, status }) => status === 'SUCCESS' && !id.startsWith('wire-')));
      });
    }
    assert.equal(code, 0, stdout.slice(-4000));
  });
}

// The suite would take "unknown tool" for the text, and for the error, that it expects.
test('the fixtures that could pass while missing are there', async (t) => {
  const wire = new Wire(await startFixtureServer(t));
  const names = (await wire.post(rpc('tools/list'))).json.result.tools.map(({ name }) => name);
  assert.ok(names.includes('test_simple_text') && names.includes('test_error_handling'));
  assert.ok(!(await wire.tool('test_simple_text')).isError);
  assert.equal((await wire.tool('test_error_handling')).isError, true);
  assert.equal((await wire.post(toolCall('no_such_tool'))).json.error.code, -32602);
});
