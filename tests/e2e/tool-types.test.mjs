// The web app's types, which are made from the tools' schemas.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { toolTypes } from '../../scripts/lib/tool-types.mjs';
import { readText } from '../support/files.mjs';
import { projectRoot } from '../support/process.mjs';

test("the web app's tool types are current", async () => {
  const committed = readText(projectRoot, 'web/src/kept/tools.generated.ts');
  assert.ok(committed === (await toolTypes()), 'run scripts/tool-types');
});
