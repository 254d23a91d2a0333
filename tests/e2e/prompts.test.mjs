import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ERAS } from '../support/client.mjs';
import { serveHousehold } from '../support/household.mjs';

for (const version of ERAS) {
  test(`${version}: prompts are listed, filled in, and complete a folder's name`, async (t) => {
    const { server } = await serveHousehold(t);
    const { mcp } = await server.connect({ version, scopes: 'read,propose' });

    const names = (await mcp.listPrompts()).prompts.map(({ name }) => name);
    for (const name of ['back_up_folder', 'tidy_folder']) {
      assert.ok(names.includes(name), name);
      const { messages } = await mcp.getPrompt({ name, arguments: { folder: 'Photos' } });
      assert.match(messages[0].content.text, /Photos/);
      await assert.rejects(mcp.getPrompt({ name }), { code: -32602 });
    }
    assert.ok((await mcp.getPrompt({ name: 'check_backups' })).messages.length > 0);

    const { completion } = await mcp.complete({
      ref: { type: 'ref/prompt', name: 'back_up_folder' },
      argument: { name: 'folder', value: 'Ph' },
    });
    assert.deepEqual(completion.values, ['Photos']);
  });
}
