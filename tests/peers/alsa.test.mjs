// Kept with Linux's real ALSA sequencer and USB MIDI driver. It runs in an emulated computer.
import assert from 'node:assert/strict';
import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import { release } from 'node:os';
import { after, afterEach, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';

import { approve, assertHas } from '../support/household.mjs';
import { midiFile } from '../support/jams/midi-file.mjs';
import { readMidi } from '../support/jams/read-midi.mjs';
import { ACTIVE_SENSING, CLOCK, down, pedal, SOFT, SUSTAIN, up } from '../support/keyboard.mjs';
import { assertNear, Studio } from '../support/studio.mjs';
import { until } from '../support/until.mjs';
import {
  command,
  deviceOf,
  EVERY,
  hasClient,
  loadSequencer,
  sendersTo,
  startClient,
  threadsOf,
  UsbPiano,
  VirtualCard,
} from './alsa.mjs';

const SEQUENCER = '/dev/snd/seq';
/** What is played is on the disk within a second, so after this it is there or never will be. */
const WRITTEN_MS = 1500;

const keysOf = (notes) => notes.map(({ key }) => key);

class MusicRoom extends Studio {
  #earlierJams = [];

  /** Plugs the piano in, and has Kept listen to it. */
  async begin() {
    await piano.plugIn();
    await this.listen();
    await this.sees(piano);
  }

  /** Leaves nothing for the next test to find. */
  async clear() {
    await this.player.call('listen_to_keyboard', { on: false });
    await piano.unplug();
    this.#earlierJams.push(...(await this.sittings()).map(({ jam_id: id }) => id));
  }

  async sittings() {
    return (await this.library()).jams.filter(({ jam_id: id }) => !this.#earlierJams.includes(id));
  }

  async standing() {
    return (await this.library()).listening;
  }

  async lists({ name }) {
    return (await this.standing()).keyboards.includes(name);
  }

  async sees(keyboard) {
    await until(`Kept to list ${keyboard.name}`, () => this.lists(keyboard), EVERY);
    // What comes at once cannot be told from what the keyboard had stored up.
    await pause(300);
  }

  /** Waits for `key` in this test's only sitting, and gives `{ jam, notes }`. */
  heard(key) {
    const probe = async () => {
      const jams = await this.sittings();
      assert.ok(jams.length <= 1, 'there is one sitting');
      const notes = jams.length === 0 ? [] : await this.notesOf(jams[0]);
      return keysOf(notes).includes(key) && { jam: { jam_id: jams[0].jam_id }, notes };
    };
    return until(`key ${key} to be heard`, probe, EVERY);
  }

  /** Ends a sitting, and reads its last take from the file that Kept exports. */
  async exported(jam) {
    await pause(WRITTEN_MS);
    await this.player.call('control_jam', { ...jam, action: 'stop' });
    const seed = await this.player.call('export_seed', { ...jam, near_miss_id: 'last' });
    return readMidi(await this.bytes(seed.download_url));
  }

  /** Has aplaymidi play one note to a port. */
  playFile(port, key) {
    const file = this.home.path('note.mid');
    const note = { start: 0, end: 0.1, channel: 0, key, velocity: 80 };
    writeFileSync(file, midiFile({ notes: [note] }));
    command('aplaymidi', '--delay=0', '--port', port, file);
  }
}

// The tests share one Kept, which is slow to start under emulation.
const room = await MusicRoom.open();
const piano = new UsbPiano(room.home);
afterEach(() => room.clear());
after(() => room.home.close());

/** Starts aseqdump on the piano. */
async function watchPiano(t) {
  const dump = await startClient(t, 'aseqdump', ['aseqdump', '--port', piano.name]);
  await dump.printed('stdout', /Waiting for data/);
  return dump;
}

// It is first, because the sequencer stays once it is loaded.
test('without a sequencer Kept says so, and it begins when one is loaded', async (t) => {
  t.diagnostic(`Linux ${release()}`);
  assert.equal(existsSync(SEQUENCER), false);
  const plan = await room.player.call('listen_to_keyboard', { on: true });
  assertHas(await approve(room.player, plan), { verdict: 'done-unverified' });
  assert.match((await room.standing()).problem, /no ALSA sequencer/);
  assert.equal((await room.attention()).length, 1);

  loadSequencer();
  await until('the problem to pass', async () => !(await room.standing()).problem, EVERY);
  assertHas(await room.standing(), { on: true, keyboards: [] });
  assert.deepEqual([hasClient('Kept'), await room.attention()], [true, []]);

  await piano.plugIn();
  await room.sees(piano);
  await piano.play(60);
  await room.heard(60);
});

test('Kept is no client of the sequencer before consent, or after it is taken back', async (t) => {
  await piano.plugIn();
  const dump = await watchPiano(t);
  let key = 40;
  async function assertAbsent() {
    await piano.play(++key);
    await dump.printed('stdout', new RegExp(`Note off.*note ${key}`));
    assert.equal(hasClient('Kept'), false);
    assert.doesNotMatch(command('ls', '-l', `/proc/${room.server.process.pid}/fd`), /\/dev\/snd/);
  }
  await assertAbsent();
  await room.player.call('listen_to_keyboard', { on: true });
  await assertAbsent();

  await room.listen();
  await room.sees(piano);
  assert.ok(sendersTo('Kept').includes(piano.name));
  await piano.play(60);
  await room.heard(60);

  await room.player.call('listen_to_keyboard', { on: false });
  await assertAbsent();
  await room.restart();
  await assertAbsent();
  await pause(WRITTEN_MS);
  assert.deepEqual(keysOf((await room.heard(60)).notes), [60]);
});

// Linux asks a USB device for its notes only while a program listens. Until then they wait in it.
test('what was played before consent is not stored, though the keyboard has held it', async () => {
  await piano.plugIn();
  await piano.play(40, 41);
  await room.listen();
  await room.sees(piano);
  await piano.play(60);
  assert.deepEqual(keysOf((await room.heard(60)).notes), [60]);
});

/** Plays a pedalled phrase on two channels, and checks all of it in the export. */
async function assertRecords(keyboard) {
  const steps = [
    [0x90, 60, 101],
    [...pedal(SUSTAIN, 127), 0x90, 60, 0, 64, 33],
    [...up(64), 0x91, 67, 127],
    [0x81, 67, 0, ...pedal(SUSTAIN, 0)],
    down(72),
    up(72),
  ];
  const times = [];
  for (const bytes of steps) {
    keyboard.send(bytes);
    times.push(performance.now() / 1000);
    await pause(300);
  }
  const { notes, pedals } = await room.exported((await room.heard(72)).jam);
  assert.deepEqual(
    notes.map(({ key, velocity, channel }) => [key, velocity, channel]),
    [
      [60, 101, 0],
      [64, 33, 0],
      [67, 127, 1],
      [72, 80, 0],
    ],
  );
  assert.equal(pedals.length, 1);
  const assertAt = (time, step, what) =>
    assertNear(time - notes[0].start, times[step] - times[0], 0.05, what);
  assertAt(pedals[0].start, 1, 'the pedal goes down at');
  assertAt(notes[2].start, 2, 'the third note is struck at');
  assertAt(pedals[0].end, 3, 'the pedal comes up at');
  assertAt(notes[3].end, 5, 'the last note ends at');
}

test('a USB keyboard that was there at the start is recorded, with its pedal', async () => {
  await room.begin();
  await room.restart();
  await room.sees(piano);
  await assertRecords(piano);
});

for (const [what, keyboard] of [
  ['a USB keyboard', piano],
  ['a virtual card', new VirtualCard(room.home)],
]) {
  test(`${what} that comes later is recorded, with its pedal`, async () => {
    await room.listen();
    const before = sendersTo('Kept');
    await keyboard.plugIn();
    assert.ok(!before.includes(keyboard.name));
    await room.sees(keyboard);
    await assertRecords(keyboard);
  });
}

test("Midi Through and another program's port are heard only after aconnect", async (t) => {
  await room.begin();
  // What is played to one aseqnet comes out of the other's port.
  const server = await startClient(t, 'Sender', ['aseqnet', '-v', '-n', 'Sender']);
  await server.printed('stderr', /sequencer opened/);
  await until('aseqnet to listen', () => /:40002/.test(command('ss', '-ltn')), EVERY);
  await startClient(t, 'Relay', ['aseqnet', '-n', 'Relay', '127.0.0.1']);
  await server.printed('stderr', /accepted/);
  const routes = [
    { name: 'Midi Through', input: 'Midi Through', key: 61 },
    { name: 'Sender', input: 'Relay', key: 62 },
  ];
  async function assertUnheard() {
    for (const { name, input } of routes) {
      assert.equal(sendersTo('Kept').includes(name), false);
      assert.equal(await room.lists({ name }), false);
      room.playFile(input, 40);
    }
  }
  await assertUnheard();
  await room.restart();
  await room.sees(piano);
  await assertUnheard();

  for (const route of routes) {
    command('aconnect', route.name, 'Kept');
    await room.sees(route);
    room.playFile(route.input, route.key);
    await room.heard(route.key);
    command('aconnect', '--disconnect', route.name, 'Kept');
    await until('the port to be dropped', async () => !(await room.lists(route)), EVERY);
  }
  await assertUnheard();
  await piano.play(72);
  assert.deepEqual(keysOf((await room.heard(72)).notes), [61, 62, 72]);
});

test('another program has the keyboard at the same time, whichever came first', async (t) => {
  await piano.plugIn();
  const first = await watchPiano(t);
  await room.listen();
  await room.sees(piano);
  await piano.play(60);
  await Promise.all([room.heard(60), first.printed('stdout', /Note on +0, note 60/)]);
  await first.kill();
  await piano.play(62);

  const second = await watchPiano(t);
  await piano.play(64);
  assert.deepEqual(keysOf((await room.heard(64)).notes), [60, 62, 64]);
  await room.player.call('listen_to_keyboard', { on: false });
  await piano.play(65);
  await second.printed('stdout', /note 64[^]*note 65/);
});

test('a keyboard that a program has to itself is reported, and heard once it is free', async () => {
  await piano.plugIn();
  // As amidi does. It shuts the sequencer out.
  const raw = openSync(deviceOf(piano.name), 'r');
  await approve(room.player, await room.player.call('listen_to_keyboard', { on: true }));
  const { problem } = await room.standing();
  closeSync(raw);
  await room.sees(piano);
  await piano.play(60);
  await room.heard(60);
  assert.match(problem ?? '', /Piano/);
});

test('after aconnect --removeall, a keyboard that is plugged in is still heard', async () => {
  await room.begin();
  command('aconnect', '--removeall');
  await piano.unplug();
  await piano.plugIn();
  await until('Kept to connect it', () => sendersTo('Kept').includes(piano.name), EVERY);
  await room.sees(piano);
  await piano.play(60);
  await room.heard(60);
});

test('unplugged with a key and the pedal down, the sitting goes on and nothing hangs', async () => {
  await room.begin();
  piano.send(pedal(SUSTAIN, 127), down(60));
  const struck = performance.now();
  const { jam } = await room.heard(60);
  await piano.unplug();
  const held = (performance.now() - struck) / 1000;
  await until('the piano to be dropped', async () => !(await room.lists(piano)), EVERY);
  await pause(1000);

  await piano.plugIn();
  await room.sees(piano);
  await piano.play(64);
  piano.send(down(67));
  await pause(300);
  piano.send(up(67));
  assert.deepEqual((await room.heard(67)).jam, jam);
  const { notes, pedals } = await room.exported(jam);
  assert.deepEqual([keysOf(notes), pedals.length], [[60, 64, 67], 1]);
  for (const { start, end } of [notes[0], pedals[0]]) {
    assertNear(end - start, held, 0.5, 'held for');
  }
});

test('each gesture marks a moment', async () => {
  await room.begin();
  const blackKeys = [66, 68, 70];
  const gestures = [
    () => piano.tap(SOFT, 2),
    () => piano.tap(SUSTAIN, 3),
    async () => {
      await piano.play(blackKeys);
      await pause(200);
      await piano.play(blackKeys);
    },
  ];
  for (const [index, gesture] of gestures.entries()) {
    await piano.play(60 + index);
    const { jam } = await room.heard(60 + index);
    // Black keys that come with another note are a chord.
    await pause(300);
    await gesture();
    await pause(2 * WRITTEN_MS);
    const { markers } = await room.player.call('session_summary', jam);
    assert.deepEqual(
      markers.map(({ kind }) => kind),
      Array(index + 1).fill('capture'),
      JSON.stringify({ markers, notes: await room.notesOf(jam) }),
    );
  }
  assert.deepEqual(keysOf((await room.heard(62)).notes), [60, 61, 62]);
});

test('SIGKILL loses at most a second, and the sitting goes on afterwards', async (t) => {
  await room.begin();
  const played = [];
  for (let key = 30; key < 90; key++) {
    played.push({ key, at: performance.now() });
    await piano.play(key);
  }
  const killed = performance.now();
  await room.server.kill();
  assert.equal(hasClient('Kept'), false);

  await room.restart();
  await room.sees(piano);
  await piano.play(100);
  const kept = keysOf((await room.heard(100)).notes).slice(0, -1);
  assert.deepEqual(kept, keysOf(played.slice(0, kept.length)));
  const lostMs = Math.round(killed - (played[kept.length]?.at ?? killed));
  t.diagnostic(`the last ${lostMs} ms were lost`);
  assert.ok(lostMs <= 1000);
});

test('silence, MIDI clock and active sensing never wake the listening thread', async (t) => {
  await piano.plugIn();
  const dump = await watchPiano(t);
  const threads = () => threadsOf(room.server.process.pid);
  const older = new Set(threads().map(({ id }) => id));
  await room.listen();
  await room.sees(piano);
  await pause(WRITTEN_MS);
  const listeners = threads().filter(({ id, isPolling }) => isPolling && !older.has(id));
  assert.equal(listeners.length, 1);

  async function switchesDuring(work) {
    const count = () => threads().find(({ id }) => id === listeners[0].id).switches;
    const before = count();
    await work();
    return count() - before;
  }
  const TICKS = 500;
  async function keepTime() {
    for (let tick = 0; tick < TICKS; tick++) {
      piano.send(CLOCK, tick % 15 === 0 ? ACTIVE_SENSING : []);
      await pause(20);
    }
    await until('every tick', () => dump.stdout.match(/Clock/g)?.length === TICKS, EVERY);
    assert.match(dump.stdout, /Active Sensing/);
  }
  assert.equal(await switchesDuring(() => pause(10_000)), 0);
  assert.equal(await switchesDuring(keepTime), 0);
  assert.deepEqual(await room.sittings(), []);
  assert.ok((await switchesDuring(() => piano.play(60))) > 0, 'a note does wake that thread');
});

// It is last, because it gives Kept's folder away.
test('a user outside the audio group is told so, and one in it is heard', async () => {
  await room.begin();
  await room.server.stop();
  // As udev leaves it.
  command('chown', 'root:audio', SEQUENCER);
  command('chmod', '660', SEQUENCER);
  command('chown', '--recursive', 'nobody:', room.home.root);
  function restartAsNobody(groups) {
    room.serving.wrapper = ['setpriv', '--reuid=nobody', '--regid=nogroup', groups];
    return room.restart();
  }

  await restartAsNobody('--clear-groups');
  assert.match((await room.standing()).problem, /audio group/);
  assert.deepEqual([hasClient('Kept'), (await room.attention()).length], [false, 1]);

  await restartAsNobody('--groups=audio');
  await room.sees(piano);
  assert.deepEqual([(await room.standing()).problem, await room.attention()], [undefined, []]);
  await piano.play(60);
  await room.heard(60);
});
