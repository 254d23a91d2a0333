import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { STATELESS_VERSION } from '../support/client.mjs';
import { writeSparseFile } from '../support/files.mjs';
import { ask, propose, serveHousehold, tidyDownloads } from '../support/household.mjs';
import { until } from '../support/until.mjs';
import { rpc, Wire } from '../support/wire.mjs';

const LISTS = ['kept://household', 'kept://plans', 'kept://receipts'];
const UPDATED = 'notifications/resources/updated';

const read = async (client, uri) => (await client.mcp.readResource({ uri })).contents[0];

test('resources', async (t) => {
  const bytes = Buffer.from([0x89, 0xff, 0x00, 0xfe]);
  const { server, owner, photos } = await serveHousehold(t, {
    photos: { 'trip/día uno.txt': 'We set off.', 'dot.png': bytes },
  });

  await t.test('are listed, with templates for receipts and files', async () => {
    const uris = (await owner.mcp.listResources()).resources.map(({ uri }) => uri);
    for (const uri of LISTS) assert.ok(uris.includes(uri), uri);
    for (const uri of uris) assert.equal((await read(owner, uri)).uri, uri);
    const { resourceTemplates } = await owner.mcp.listResourceTemplates();
    assert.deepEqual(resourceTemplates.map(({ uriTemplate }) => uriTemplate).sort(), [
      'kept://clip/{jam_id}/{from}-{to}',
      'kept://files/{folder}/{+path}',
      'kept://receipts/{receipt_id}',
    ]);
  });

  await t.test('include each receipt', async () => {
    const { receipt_id, verdict } = await ask(owner, 'check the disk');
    const { mimeType, text } = await read(owner, `kept://receipts/${receipt_id}`);
    assert.equal(mimeType, 'application/json');
    assert.equal(JSON.parse(text).verdict, verdict);
    assert.ok((await read(owner, 'kept://receipts')).text.includes(receipt_id));
  });

  await t.test('include granted files, as text or as bytes', async () => {
    const note = await read(owner, 'kept://files/Photos/trip/d%C3%ADa%20uno.txt');
    assert.equal(note.text, 'We set off.');
    assert.equal((await read(owner, 'kept://files/Photos/dot.png')).blob, bytes.toString('base64'));
  });

  await t.test('refuse what is missing, or too large to send', async () => {
    writeSparseFile(join(photos, 'film.mov'));
    for (const uri of [
      'receipts/none',
      'files/Photos/none',
      'files/None/a',
      'files/Photos/film.mov',
    ]) {
      await assert.rejects(read(owner, `kept://${uri}`), uri);
    }
  });

  await t.test('keep files from a speaker that the whole house hears', async () => {
    const speaker = await server.connect({ scopes: 'read,approve', pin: '4071' });
    await assert.rejects(read(speaker, 'kept://files/Photos/dot.png'), /adult's own/);
  });

  await t.test('need the read scope', async () => {
    const reporter = await server.connect({ scopes: 'report' });
    for (const uri of [...LISTS, 'kept://files/Photos/dot.png']) {
      await assert.rejects(read(reporter, uri), uri);
    }
  });
});

test("a session's stream tells of changes to what it subscribed to, until it unsubscribes", async (t) => {
  const { server, owner } = await serveHousehold(t);
  const session = await (await Wire.to(server)).session();
  const stream = await session.begin('GET', '/mcp').reply;
  await session.post(rpc('resources/subscribe', { uri: 'kept://plans' }));
  await session.post(rpc('resources/subscribe', { uri: 'kept://receipts' }));
  await session.post(rpc('resources/unsubscribe', { uri: 'kept://receipts' }));

  await ask(owner, 'check the disk');
  await propose(owner, tidyDownloads);
  await stream.received(UPDATED);
  assert.deepEqual(new Set(stream.messages.map(({ params }) => params.uri)), new Set([LISTS[1]]));
});

const subscribers = {
  'subscriptions/listen over HTTP': ({ server }) => server.connect({ version: STATELESS_VERSION }),
  'subscriptions/listen over stdio': ({ home }) => home.stdio({ version: STATELESS_VERSION }),
  'resources/subscribe over stdio': ({ home }) => home.stdio(),
};

for (const [how, connect] of Object.entries(subscribers)) {
  test(`${how} tells of new receipts, plans and folders`, async (t) => {
    const household = await serveHousehold(t);
    const { mcp } = await connect(household);
    const updated = new Set();
    mcp.setNotificationHandler(UPDATED, ({ params }) => updated.add(params.uri));
    if (how.includes('listen')) await mcp.listen({ resourceSubscriptions: LISTS });
    else for (const uri of LISTS) await mcp.subscribeResource({ uri });

    const { owner, home } = household;
    await ask(owner, 'check the disk');
    await propose(owner, tidyDownloads);
    await owner.call('grant_folder', { path: home.folder('Music') });
    await until('all three updates', () => LISTS.every((uri) => updated.has(uri)));
  });
}
