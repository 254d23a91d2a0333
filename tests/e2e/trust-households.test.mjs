// The two households: no tool, resource or route of one shows or changes anything of the other.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { holdingsOf, useEverySkill } from '../fixtures/every-skill.mjs';
import { textOf } from '../support/client.mjs';
import { SLIP } from '../support/departure.mjs';
import { idsOf } from '../support/household.mjs';
import { Wire } from '../support/wire.mjs';

/** What a tool needs besides ids. */
const OTHER_ARGUMENTS = {
  control_jam: { action: 'delete' },
  draft_event: { start: '19:00' },
  execute_approved_action: { approved: true },
  ingest_timeline: { markers: [{ t: 1 }] },
  rename_credential: { name: 'Taken over' },
  rename_member: { name: 'Taken over' },
  report_outcome: { outcome: 'done' },
  start_session: { consent: true },
};

const HOME_WORDS = /Priya|Milo|Downloads|Evening take|\+447700/;

async function idsIn(client, plan, jam) {
  const { members, credentials, rules } = await client.call('get_access');
  return {
    ...idsOf(plan),
    jam_id: jam.jam_id,
    receipt_id: (await client.call('list_receipts')).receipts[0].receipt_id,
    member_id: members.at(-1).member_id,
    credential_id: credentials[0].credential_id,
    rule_id: rules.at(-1)?.rule_id,
    event_id: (await client.call('get_calendar_events')).events[0].event_id,
  };
}

/** Gives each tool that takes any of `ids` all that it takes, and expects to hear of no such thing. */
async function assertUnknownTo(client, ids) {
  const tried = new Set();
  for (const { name, inputSchema } of client.tools.values()) {
    const taken = Object.keys(inputSchema.properties ?? {}).filter((key) => ids[key]);
    if (taken.length === 0) continue;
    const theirs = Object.fromEntries(taken.map((key) => [key, ids[key]]));
    const refusal = await client.refusal(name, { ...theirs, ...OTHER_ARGUMENTS[name] });
    assert.match(refusal, /\b(no|nothing)\b|not find/i, `${name}: ${refusal}`);
    for (const key of taken) tried.add(key);
  }
  assert.deepEqual(tried, new Set(Object.keys(ids).filter((key) => ids[key])));
}

test('between the households', async (t) => {
  const { family, waiting, jam } = await useEverySkill(t);
  const { server, owner, token } = family;
  const before = await holdingsOf(server, token);
  const homeIds = await idsIn(owner, waiting, jam);
  const demo = await server.connect({ demo: true });

  await t.test("the demo knows none of the home's ids", () => assertUnknownTo(demo, homeIds));

  await t.test("the home knows none of the demo's ids", async () => {
    await demo.call('set_demo_scenario', { scenario: 'pickup_at_risk' });
    const played = await demo.call('start_session', { consent: true, fixture: 'porch-light' });
    await demo.settled(await demo.call('export_seed'));
    const plan = await demo.call('draft_update', { changes: SLIP });
    await assertUnknownTo(owner, await idsIn(demo, plan, played));
  });

  await t.test('nothing that the demo can read names anything of the home', async () => {
    await demo.call('clear_call_log');
    const seen = {};
    for (const { name, annotations } of demo.tools.values()) {
      if (annotations.readOnlyHint) seen[name] = textOf(await demo.mcp.callTool({ name }));
    }
    for (const { uri } of (await demo.mcp.listResources()).resources) {
      if (uri.startsWith('kept:')) seen[uri] = JSON.stringify(await demo.mcp.readResource({ uri }));
    }
    const wire = await Wire.to(server, { demo: true });
    for (const path of ['/api/connections', '/api/model', '/api/oauth/clients', '/metrics']) {
      seen[path] = (await wire.get(path)).text;
    }
    for (const [place, text] of Object.entries(seen)) {
      assert.doesNotMatch(text, HOME_WORDS, place);
      for (const id of Object.values(homeIds)) assert.ok(!text.includes(id), `${place}: ${id}`);
    }
  });

  await t.test('all of that, and resetting the demo, leave the home as it was', async () => {
    await demo.call('reset_demo_scenario');
    assert.deepEqual(await holdingsOf(server, token), before);
  });
});
