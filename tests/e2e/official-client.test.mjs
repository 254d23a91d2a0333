// The official TypeScript client does a household's work over both transports, in every version.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { SESSION_VERSIONS, STATELESS_VERSION } from '../support/client.mjs';
import { readTree } from '../support/files.mjs';
import { ask, PHOTOS, proven, serveHousehold } from '../support/household.mjs';

const transports = {
  HTTP: ({ server }, version) => server.connect({ version, scopes: 'read,propose' }),
  'stdio, with the server up': ({ home }, version) => home.stdio({ version }),
  'stdio, alone': async ({ home, server }, version) => {
    await server.stop();
    return home.stdio({ version });
  },
};

for (const [transport, connect] of Object.entries(transports)) {
  for (const version of [...SESSION_VERSIONS, STATELESS_VERSION]) {
    test(`${version} over ${transport}: "back up my photos" ends in a proven receipt`, async (t) => {
      const household = await serveHousehold(t);
      const client = await connect(household, version);
      assert.equal(client.mcp.getNegotiatedProtocolVersion(), version);
      assert.match(client.mcp.getServerVersion().name, /kept/i);

      assert.equal(proven(await ask(client, 'back up my photos')).files, 2);
      assert.deepEqual(readTree(household.copy), PHOTOS);
      await client.refusal('get_receipt', { receipt_id: 'no-such-receipt' });
    });
  }
}

test('a client with no preference gets 2025-11-25, and what the server offers', async (t) => {
  const { owner } = await serveHousehold(t);
  assert.equal(owner.mcp.getNegotiatedProtocolVersion(), '2025-11-25');
  const capabilities = owner.mcp.getServerCapabilities();
  for (const name of ['tools', 'resources', 'prompts', 'logging', 'completions']) {
    assert.ok(capabilities[name], name);
  }
  assert.equal(capabilities.resources.subscribe, true);
  assert.ok(owner.mcp.getInstructions());
  assert.deepEqual(await owner.mcp.ping(), {});
});
