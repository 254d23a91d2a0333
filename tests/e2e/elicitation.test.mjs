// Where the client can ask the person, Kept asks rather than take the model's word.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ERAS } from '../support/client.mjs';
import { readTree } from '../support/files.mjs';
import {
  approve,
  DOWNLOADS,
  propose,
  proven,
  serveHousehold,
  statusOf,
  step,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { rpc, stateless, Wire } from '../support/wire.mjs';

const scopes = 'read,propose,approve';
const YES = { action: 'accept', content: { approve: true } };
const NOT_A_YES = [
  { action: 'accept', content: { approve: false } },
  { action: 'decline' },
  { action: 'cancel' },
];

const transports = {
  HTTP: ({ server }, options) => server.connect({ scopes, ...options }),
  stdio: ({ home }, options) => home.stdio({ args: ['--scopes', scopes], ...options }),
};

for (const version of ERAS) {
  for (const [transport, connect] of Object.entries(transports)) {
    test(`${version} over ${transport}: the person's yes is asked for and recorded`, async (t) => {
      const onElicit = t.mock.fn(() => YES);
      const assistant = await connect(await serveHousehold(t), { version, onElicit });
      const receipt = await approve(assistant, await propose(assistant, tidyDownloads));

      proven(receipt);
      assert.equal(receipt.approval.route, 'assistant-confirmed');
      assert.equal(onElicit.mock.callCount(), 1);
      const [question] = onElicit.mock.calls[0].arguments;
      assert.match(question.message, /Downloads/);
      assert.equal(question.requestedSchema.properties.approve.type, 'boolean');
    });
  }

  test(`${version}: anything but a yes moves nothing`, async (t) => {
    const { server, downloads } = await serveHousehold(t);
    for (const answer of NOT_A_YES) {
      const assistant = await server.connect({ scopes, version, onElicit: () => answer });
      const plan = await propose(assistant, tidyDownloads);
      await assistant.mcp.callTool({ name: 'execute_approved_action', arguments: yesTo(plan) });
      assert.ok(['proposed', 'declined'].includes(await statusOf(assistant, plan)));
      assert.deepEqual(readTree(downloads), DOWNLOADS);
    }
  });

  test(`${version}: a client without the approve scope is not even asked`, async (t) => {
    const { server } = await serveHousehold(t);
    const onElicit = t.mock.fn(() => YES);
    const assistant = await server.connect({ scopes: 'read,propose', version, onElicit });
    const plan = await propose(assistant, tidyDownloads);
    await assistant.refusal('execute_approved_action', yesTo(plan));
    assert.equal(onElicit.mock.callCount(), 0);
  });
}

test('a stateless yes counts only for the question, and the caller, it was given to', async (t) => {
  const { server, owner } = await serveHousehold(t);
  const asked = await propose(owner, tidyDownloads);
  const other = await propose(owner, step('file_organize', { source_dir: 'Photos' }));
  const wire = await Wire.to(server, { scopes });
  const call = async (from, plan, extra) => {
    const params = { name: 'execute_approved_action', arguments: yesTo(plan), ...extra };
    const meta = { clientCapabilities: { elicitation: { form: {} } } };
    return (await from.post(...stateless(rpc('tools/call', params), meta))).json;
  };

  const { resultType, inputRequests, requestState } = (await call(wire, asked)).result;
  assert.equal(resultType, 'input_required');
  const inputResponses = { [Object.keys(inputRequests)[0]]: YES };

  await call(wire, asked, { inputResponses });
  await call(wire, asked, { inputResponses, requestState: `A${requestState}` });
  await call(wire, other, { inputResponses, requestState });
  await call(await Wire.to(server, { scopes }), asked, { inputResponses, requestState });
  assert.equal(await statusOf(owner, asked), 'proposed');
  assert.equal(await statusOf(owner, other), 'proposed');

  const { result } = await call(wire, asked, { inputResponses, requestState });
  proven(await owner.settled(result.structuredContent));
});
