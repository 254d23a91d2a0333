import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readTree } from '../support/files.mjs';
import {
  approve,
  assertHas,
  DOWNLOADS,
  propose,
  serveHousehold,
  tidyDownloads,
  yesTo,
} from '../support/household.mjs';
import { Wire } from '../support/wire.mjs';

async function addMember(owner, name, role) {
  const { members } = await owner.call('add_member', { name, role });
  return members.find((member) => member.name === name);
}

test('a receipt says which member asked and which approved', async (t) => {
  const { server, owner } = await serveHousehold(t);
  await addMember(owner, 'Priya', 'adult');
  await addMember(owner, 'Milo', 'child');
  const milo = await server.connect({ member: 'Milo', scopes: 'read,propose' });
  const priya = await server.connect({ member: 'Priya', scopes: 'read,approve' });
  assertHas((await milo.call('get_household')).you, { name: 'Milo', role: 'child' });

  const receipt = await approve(priya, await propose(milo, tidyDownloads));
  assert.match(receipt.requested_by, /Milo/);
  assert.match(receipt.approval.by, /Priya/);
});

for (const role of ['child', 'screen']) {
  test(`a ${role} can never approve`, async (t) => {
    const { home, server, owner, downloads } = await serveHousehold(t);
    await addMember(owner, 'Milo', role);
    for (const scopes of ['read,approve', 'admin']) {
      const create = [
        'token',
        'create',
        '--name',
        'Tablet',
        '--member',
        'Milo',
        '--scopes',
        scopes,
      ];
      assert.equal((await home.run(create)).code, 2);
    }

    const link = await (await Wire.to(server)).send('POST', '/api/links', { member: 'Milo' });
    const tablet = await Wire.signedIn(server, link.json.url);
    const plan = (await tablet.tool('run_task', { task: 'tidy Downloads' })).structuredContent;
    assert.equal((await tablet.tool('execute_approved_action', yesTo(plan))).isError, true);
    assert.deepEqual(readTree(downloads), DOWNLOADS);
  });
}

test('a member can be renamed, and removed with every credential and link', async (t) => {
  const { server, owner } = await serveHousehold(t);
  const { member_id } = await addMember(owner, 'Lodger', 'adult');
  const lodger = await Wire.to(server, { member: 'Lodger', scopes: 'read' });
  const link = await (await Wire.to(server)).send('POST', '/api/links', { member: member_id });

  await owner.call('rename_member', { member_id, name: 'Jordan' });
  assert.equal((await lodger.tool('get_household')).structuredContent.you.name, 'Jordan');

  await owner.call('remove_member', { member_id });
  assert.equal(await lodger.pingStatus(), 401);
  await assert.rejects(Wire.signedIn(server, link.json.url));
});

test('the owner cannot be removed, and a member needs a name and a known role', async (t) => {
  const { owner } = await serveHousehold(t);
  const { member_id } = (await owner.call('get_access')).members.find((member) => member.owner);
  await owner.refusal('remove_member', { member_id });
  await owner.refusal('remove_member', { member_id: 'nobody' });
  await owner.refusal('add_member', { name: '', role: 'adult' });
  await owner.refusal('add_member', { name: 'Rex', role: 'dog' });
});
