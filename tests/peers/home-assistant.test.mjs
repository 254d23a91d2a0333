// Kept as the conversation agent of a real Home Assistant, and speaking first through it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { connect } from 'node:net';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { taskIn } from '../support/departure.mjs';
import { ServedFamily } from '../support/families.mjs';
import { assertHas } from '../support/household.mjs';
import { freePort, LOOPBACK } from '../support/peers/launch.mjs';
import { until } from '../support/until.mjs';
import { AGENT, HomeAssistant } from './home-assistant.mjs';
import { inNoise } from './noise.mjs';
import { Satellite, send } from './satellite.mjs';
import { startPiper, startWhisper, VoiceRoutes } from './speech.mjs';

const DAY = '2027-01-12';
const REACH_OUT = ['zeroconf', 'ssdp', 'dhcp', 'bluetooth', 'usb', 'cloud'];

/** What the agent sends to `localAddress`: empty if it hangs up, or why it cannot be reached. */
function answerTo(localAddress, port, text) {
  return new Promise((resolve) => {
    const socket = connect({ host: LOOPBACK, port, localAddress }, () => {
      send(socket, 'transcript', { text });
      socket.on('close', () => resolve(''));
    });
    socket.on('error', ({ code, syscall }) => syscall === 'connect' && resolve(code));
    socket.once('data', (bytes) => {
      resolve(String(bytes));
      socket.destroy();
    });
  });
}

function listenersOn(port) {
  const listing = execFileSync('ss', ['-Hltn', `sport = :${port}`], { encoding: 'utf8' });
  return listing.match(new RegExp(`\\S+(?=:${port}\\b)`, 'g'));
}

test('Kept with a real Home Assistant', async (t) => {
  const assistant = await HomeAssistant.start(t);
  const [family, piper, whisper, kitchen, port] = await Promise.all([
    ServedFamily.from(t, 'leeds', `${DAY} 07:22`),
    startPiper(t),
    startWhisper(t, 'leeds'),
    Satellite.start(t, 'kitchen'),
    freePort(),
  ]);
  const kept = await VoiceRoutes.of(family.server);
  const isDone = async (id) => taskIn(await family.morning(), id).done;

  await t.test('which keeps to loopback', async (t) => {
    const { version, components } = await assistant.api('config');
    t.diagnostic(`Home Assistant ${version}`);
    assert.deepEqual(listenersOn(assistant.port), [LOOPBACK]);
    for (const name of REACH_OUT) assert.ok(!components.includes(name), name);
    const [analytics] = await assistant.api('config/config_entries/entry?domain=analytics');
    assertHas(analytics, { state: 'not_loaded' });
  });

  await t.test('is off until an adult names the address', async () => {
    assertHas((await kept.wire.get('/api/voice')).json.settings, { agent_for: '' });
    await kept.set({ agent_port: port, speaker: piper.address, recogniser: whisper.address });
    assert.equal(listenersOn(port), null);
    assertHas(await assistant.addWyoming(port), { errors: { base: 'cannot_connect' } });
  });

  await t.test('is added through the Wyoming integration', async () => {
    await kept.set({ agent_for: LOOPBACK });
    assert.deepEqual(listenersOn(port), [LOOPBACK]);
    assertHas(await assistant.addWyoming(port), { type: 'create_entry', title: 'Kept' });
    await assistant.untilReady(AGENT);
  });

  await t.test('ticks off what is reported', async () => {
    assert.equal(await isDone('mia-get-dressed'), false);
    assert.match((await assistant.say('hall', 'Mia is dressed')).speech, /Mia/);
    assert.equal(await isDone('mia-get-dressed'), true);
  });

  await t.test('keeps the conversation open for a question, and takes the answer', async () => {
    const { speech, continues } = await assistant.say('hall', "I've had breakfast");
    assert.equal(continues, true, speech);
    assert.equal(await isDone('leo-breakfast'), false);
    await assistant.say('hall', 'Leo');
    assert.equal(await isDone('leo-breakfast'), true);
    assertHas(await assistant.say('hall', "what's on tomorrow"), { continues: false });
  });

  await t.test('takes no answer from a satellite that was not asked', async () => {
    assertHas(await assistant.say('hall', "I've brushed my teeth"), { continues: true });
    await assistant.say('landing', 'Mia');
    assert.equal(await isDone('mia-brush-teeth'), false);
    await assistant.say('hall', 'Mia');
    assert.equal(await isDone('mia-brush-teeth'), true);
  });

  await t.test('approves nothing on a yes', async () => {
    await assistant.say('hall', 'add dentist for Mia next Tuesday at 3:30');
    const { plan_id } = await family.untilOffered(/dentist/i);
    for (const yes of ['yes', 'approve it', 'yes']) await assistant.say('hall', yes);
    const [{ actions }] = (await family.call('list_plans', { plan_id })).plans;
    assertHas(actions[0], { status: 'proposed' });
  });

  await t.test('hangs up on another address', async () => {
    assert.equal(await answerTo('127.0.0.2', port, 'Tom has fed the cat'), '');
    assert.equal(await isDone('tom-feed-the-cat'), false);
    assert.match(await answerTo(LOOPBACK, port, 'Tom has fed the cat'), /"handled"/);
    assert.equal(await isDone('tom-feed-the-cat'), true);
  });

  await t.test('hears a satellite through Whisper, and answers through Piper', async (t) => {
    for (const peer of [whisper, piper, kitchen])
      assertHas(await assistant.addWyoming(peer.port), { type: 'create_entry' });
    for (const entity of ['stt.faster_whisper', 'tts.piper', kitchen.entity])
      await assistant.untilReady(entity);
    // Piper never says it the same way twice, and now and then Whisper mishears it.
    let sound;
    for (let take = 0; take < 3 && !(await isDone('tom-make-lunches')); take++) {
      const said = inNoise(await kept.speak('Tom has made the lunches.'), 'the kitchen');
      const began = Date.now();
      const turn = await kitchen.hear(said);
      t.diagnostic(`"${turn.transcript.trim()}" gave "${turn.reply}" in ${Date.now() - began} ms`);
      sound = turn.sound;
    }
    assert.equal(await isDone('tom-make-lunches'), true);
    assert.match(await kept.hear(sound), /lunch/i);
  });

  await t.test('announces that it is time to leave, once, even if it restarts', async (t) => {
    const account = { kind: 'home_assistant', name: 'Home Assistant' };
    await kept.post('/api/connections', {
      ...account,
      url: assistant.url,
      secret: assistant.token,
    });
    await kept.set({ announce_on: [kitchen.entity] });
    const before = kitchen.played.length;
    family.goTo(`${DAY} 07:56`);
    const heard = await kept.hear(await until('an announcement', () => kitchen.played[before]));
    t.diagnostic(`Whisper hears it as "${heard}"`);
    assert.match(heard, /time to go/i);
    for (const next of [() => family.goTo(`${DAY} 07:57`), () => family.restart()]) {
      await next();
      await pause(4000);
    }
    assert.equal(kitchen.played.length, before + 1);
  });

  await t.test(
    'still answers after that restart, and no longer once it is turned off',
    async () => {
      await assistant.say('hall', 'Leo has got his shoes and coat on');
      assert.equal(await isDone('leo-shoes-and-coat'), true);
      await (await VoiceRoutes.of(family.server)).set({ agent_for: '' });
      assert.equal(await answerTo(LOOPBACK, port, 'help'), 'ECONNREFUSED');
    },
  );
});
