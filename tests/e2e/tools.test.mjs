// The tool list: its fixed names, its schemas, and the reference page made from it.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { toolReference } from '../../scripts/lib/tool-reference.mjs';
import { readText } from '../support/files.mjs';
import { serveHousehold } from '../support/household.mjs';
import { projectRoot } from '../support/process.mjs';
import { compileSchema } from '../support/results.mjs';

const SPINE_ARGUMENTS = {
  execute_approved_action: ['plan_id', 'action_id', 'approved'],
  verify_action_status: ['plan_id', 'action_id'],
  get_receipt: ['receipt_id'],
  list_receipts: [],
};

const RECORD_A_DELAY = ['get_travel_status', 'get_delivery_status'];

test('the tool list', async (t) => {
  const { server, owner } = await serveHousehold(t);

  await t.test('keeps the fixed names and their required arguments', () => {
    for (const [name, required] of Object.entries({ ...SPINE_ARGUMENTS, run_task: ['task'] })) {
      assert.deepEqual(new Set(owner.tools.get(name).inputSchema.required), new Set(required));
    }
  });

  await t.test('describes every tool and argument, with schemas that compile', () => {
    for (const { name, description, inputSchema, outputSchema } of owner.tools.values()) {
      assert.match(name, /^[\w.-]{1,128}$/);
      assert.ok(description, name);
      for (const schema of [inputSchema, outputSchema]) {
        assert.equal(schema.type, 'object', name);
        compileSchema(schema);
      }
      for (const [argument, schema] of Object.entries(inputSchema.properties ?? {})) {
        assert.ok(schema.description, `${name}.${argument}`);
      }
      assert.ok(outputSchema.required.includes('speech'), name);
    }
  });

  await t.test('says which tools only read', () => {
    for (const { name, annotations } of owner.tools.values()) {
      assert.equal(typeof annotations.readOnlyHint, 'boolean', name);
      if (!/^(get|list)_/.test(name)) continue;
      assert.equal(annotations.readOnlyHint, !RECORD_A_DELAY.includes(name), name);
    }
    assert.equal(owner.tools.get('run_task').annotations.readOnlyHint, false);
    assert.equal(owner.tools.get('execute_approved_action').annotations.readOnlyHint, false);
  });

  await t.test('holds at most 44 tools without admin', async () => {
    const assistant = await server.connect({ scopes: 'read,propose,approve' });
    assert.ok(assistant.tools.size <= 44);
  });

  await t.test("at a skill's route, holds the spine and no other skill", async () => {
    for (const skill of ['chores', 'departure', 'recovery', 'jam']) {
      const { tools } = await server.connect({ route: `/mcp/${skill}`, scopes: 'read,propose' });
      for (const name of Object.keys(SPINE_ARGUMENTS)) assert.ok(tools.has(name), name);
      assert.equal(tools.has('run_task'), skill === 'chores');
    }
  });

  await t.test('has tools that repeat their structured result as text', async () => {
    const { content, structuredContent } = await owner.mcp.callTool({ name: 'get_household' });
    const json = content.find(({ text }) => text.startsWith('{'));
    assert.deepEqual(JSON.parse(json.text), structuredContent);
  });
});

test('docs/tools.md is current', async () => {
  const isCurrent = readText(projectRoot, 'docs/tools.md') === (await toolReference());
  assert.ok(isCurrent, 'run scripts/tool-reference');
});
