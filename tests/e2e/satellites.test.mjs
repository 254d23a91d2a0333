// Kept as Home Assistant's conversation agent, and its announcements, against stand-ins.
// scripts/peers tries the real Home Assistant.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { test } from 'node:test';

import { ServedFamily } from '../support/families.mjs';
import { freePort, LOOPBACK } from '../support/peers/launch.mjs';
import { startHomeAssistant } from '../support/stand-ins/home-assistant.mjs';
import { until } from '../support/until.mjs';
import { Wire } from '../support/wire.mjs';

const KITCHEN = 'assist_satellite.kitchen';

/** Sends the bytes, and gives the type and data of the answer; nothing if Kept hangs up. */
async function exchange(port, bytes, localAddress = LOOPBACK) {
  const socket = connect({ host: LOOPBACK, port, localAddress });
  let received = '';
  socket.on('data', (piece) => (received += piece));
  socket.on('error', () => socket.destroy());
  socket.end(bytes);
  await new Promise((resolve) => socket.on('close', resolve));
  const [head, data] = received.split('\n');
  return received === '' ? undefined : { type: JSON.parse(head).type, ...JSON.parse(data) };
}

test('voice satellites', async (t) => {
  const family = await ServedFamily.from(t, 'leeds', '2027-01-12 07:20');
  const port = await freePort();
  const post = async (route, body, options) =>
    (await Wire.to(family.server, options)).send('POST', `/api/${route}`, body);
  const settings = { agent_for: LOOPBACK, agent_port: port };
  const describe = '{"type":"describe"}\n';
  const say = (text, satellite_id = KITCHEN) =>
    exchange(port, `${JSON.stringify({ type: 'transcript', data: { text, context: { satellite_id } } })}\n`);

  await t.test('cannot reach Kept until an adult names the address', async () => {
    assert.equal(await exchange(port, describe), undefined);
    assert.equal((await post('voice', settings, { scopes: 'read,propose,approve' })).status, 403);
    for (const agent_for of ['homeassistant.local', '0.0.0.0', '192.168.1'])
      assert.equal((await post('voice', { ...settings, agent_for })).status, 400, agent_for);
    assert.equal((await post('voice', settings)).status, 200);
    assert.equal((await exchange(port, describe)).handle[0].name, 'Kept');
  });

  await t.test('are hung up on from any other address, and for what is no Wyoming', async () => {
    assert.equal(await exchange(port, describe, '127.0.0.2'), undefined);
    for (const bytes of ['GET / HTTP/1.1\r\n\r\n', '[]\n', '{"type":"x","data_length":99999999999}\n'])
      assert.equal(await exchange(port, bytes), undefined, bytes);
  });

  await t.test('report, and each answers only its own question', async () => {
    assert.match((await say(' Leo is dressed.')).text, /^Ticked off Get dressed for Leo/);
    assert.equal((await say("The bathroom's taken.")).continue_conversation, true);
    assert.match((await say('7:40', 'assist_satellite.landing')).text, /didn't catch/);
    assert.match((await say('7:40')).text, /^Bathroom is busy until 7:40/);
  });

  await t.test("have a shared screen's rights, and so approve nothing", async () => {
    assert.match((await say('Skip feeding the cat today.')).text, /grown-up/);
    await say('Yes.');
    const { plans } = await family.call('list_plans');
    const skip = plans.find(({ actions }) => /Feed the cat/.test(actions[0].summary));
    assert.equal(skip.actions[0].status, 'proposed');
  });

  await t.test('go on being heard when another port cannot be had, and after a restart', async (t) => {
    const taken = createServer().listen(0, LOOPBACK);
    t.after(() => taken.close());
    await once(taken, 'listening');
    assert.equal((await post('voice', { ...settings, agent_port: taken.address().port })).status, 400);
    assert.ok(await exchange(port, describe));
    await family.restart();
    await until('the agent', () => exchange(port, describe));
  });

  await t.test('announce the time to leave, once', async (t) => {
    const announcing = { ...settings, announce_on: [KITCHEN] };
    assert.match((await post('voice', announcing)).text, /Connections/);
    const homeAssistant = await startHomeAssistant(t);
    homeAssistant.set(KITCHEN, 'idle');
    await post('connections', homeAssistant.connection());
    assert.equal((await post('voice', announcing)).status, 200);
    family.goTo('2027-01-12 07:56');
    await until('an announcement', () => homeAssistant.said.length > 0);
    await family.restart();
    await until('the agent', () => exchange(port, describe));
    assert.deepEqual(homeAssistant.said, [{ to: KITCHEN, message: 'Time to go. Leave at 8:00.' }]);
  });

  await t.test('are cut off when the address is taken away', async () => {
    await post('voice', {});
    assert.equal(await exchange(port, describe), undefined);
  });
});
